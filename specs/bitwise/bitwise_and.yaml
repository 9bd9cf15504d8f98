name: bitwise_and
family: pairwise_int
opNum: 4
doc: The bits that are set in both x and y.
arity: 2
dtypes: [bool, int]
formula: x & y
gradient: zero
names: {onnx: BitwiseAnd, tensorflow: BitwiseAnd}
aliases:
  - {family: scalar_int, opNum: 4}
  - {family: broadcast_int, opNum: 4}
examples:
  - {x: 12, y: 10, expect: 8}
