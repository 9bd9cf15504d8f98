name: bitwise_right_shift
family: pairwise_int
opNum: 1
doc: >-
  x shifted right by y bits, keeping its sign. A count that is negative, or the width or more, gives
  0, or -1 for a negative x.
arity: 2
dtypes: [int]
formula: x >> y
gradient: zero
names: {tensorflow: RightShift}
aliases:
  - {name: right_shift}
  - {name: rshift_bits}
  - {family: scalar_int, opNum: 1}
  - {family: broadcast_int, opNum: 1}
examples:
  - {x: 48, y: [0, 4], expect: [48, 3]}
  - {x: [-8, -8, 8], y: [1, 33, -1], dtype: i32, expect: [-4, -1, 0]}
