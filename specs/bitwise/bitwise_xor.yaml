name: bitwise_xor
family: pairwise_int
opNum: 6
doc: The bits that are set in just one of x and y.
arity: 2
dtypes: [bool, int]
formula: x ^ y
gradient: zero
names: {onnx: BitwiseXor, tensorflow: BitwiseXor}
aliases:
  - {family: scalar_int, opNum: 6}
  - {family: broadcast_int, opNum: 6}
examples:
  - {x: 12, y: 10, expect: 6}
