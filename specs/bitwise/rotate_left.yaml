name: rotate_left
family: pairwise_int
opNum: 2
doc: The bits of x rotated left by y places, modulo the width.
arity: 2
dtypes: [int]
formula: |
  bits = convert(x, unsigned)
  places = convert(y, unsigned) & (dtype_bits - 1)
  convert((bits << places) | (bits >> (dtype_bits - places)), T)
gradient: zero
aliases:
  - {name: cyclic_shift_bits}
  - {family: scalar_int, opNum: 2}
  - {family: broadcast_int, opNum: 2}
examples:
  - {x: 129, y: [0, 1, 9], dtype: u8, expect: [129, 3, 3]}
  - {x: -128, y: [1, -1], dtype: i8, expect: [1, 64]}
