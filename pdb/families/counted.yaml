# For curves whose pairing has no published count. `further_loop` is what each more pairing adds to a product.
format: 1
extends: sizes.yaml
kind: theoretical
source: Opcount's kernel, as counted by opcount measure CURVE --counts
prices:
  pairing_batch(n): Miller_Loop + (n - 1)*further_loop + Final_Exponentiation
