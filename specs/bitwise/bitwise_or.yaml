name: bitwise_or
family: pairwise_int
opNum: 5
doc: The bits that are set in x or y.
arity: 2
dtypes: [bool, int]
formula: x | y
gradient: zero
names: {onnx: BitwiseOr, tensorflow: BitwiseOr}
aliases:
  - {family: scalar_int, opNum: 5}
  - {family: broadcast_int, opNum: 5}
examples:
  - {x: 12, y: 10, expect: 14}
