name: rotate_right
family: pairwise_int
opNum: 3
doc: The bits of x rotated right by y places, modulo the width.
arity: 2
dtypes: [int]
formula: |
  bits = convert(x, unsigned)
  places = convert(y, unsigned) & (dtype_bits - 1)
  convert((bits >> places) | (bits << (dtype_bits - places)), T)
gradient: zero
aliases:
  - {name: cyclic_rshift_bits}
  - {family: scalar_int, opNum: 3}
  - {family: broadcast_int, opNum: 3}
examples:
  - {x: 129, y: [0, 1, 9], dtype: u8, expect: [129, 192, 192]}
  - {x: -128, y: [1, -1], dtype: i8, expect: [64, 1]}
