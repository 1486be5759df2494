# Element sizes, from the bits of the base field. A point is its x coordinate, whose spare bits hold the sign.
format: 1
constants:
  GROUP1_bytes: ceil(p_bits / 8)
  GROUP2_bytes: ExtDeg * GROUP1_bytes
  TARGET_bytes: EmbDeg * GROUP1_bytes
  INTEGER_bytes: ceil(Order / 8)
