name: bitwise_left_shift
family: pairwise_int
opNum: 0
doc: x shifted left by y bits. A count that is negative, or the width or more, gives 0.
arity: 2
dtypes: [int]
formula: x << y
gradient: zero
names: {onnx: BitShift, tensorflow: LeftShift}
aliases:
  - {name: left_shift}
  - {name: shift_bits}
  - {family: scalar_int, opNum: 0}
  - {family: broadcast_int, opNum: 0}
examples:
  - {x: 3, y: [0, 4], expect: [3, 48]}
  - {x: 1, y: [31, 32, -1], dtype: i32, expect: [-2147483648, 0, 0]}
