# Exponentiation as Abe, Hoshino and Ohkubo model it. Short exponents use interleaved width-w NAF with the
# best w in 2..6. Full ones are first split by endomorphisms: in 2 in G1, in eulerphi(EmbDeg) in G2 and GT.
format: 1
extends: sizes.yaml
prices:
  GROUP1_bitexp: {model: wnaf}
  GROUP2_bitexp: {model: wnaf}
  TARGET_bitexp: {model: wnaf}
  GROUP1_batch: {model: glv}
  GROUP2_batch: {model: gls}
  TARGET_batch: {model: gls}
  pairing_batch(n): n*Miller_Loop + (n - 1)*TARGET_mul + Final_Exponentiation
