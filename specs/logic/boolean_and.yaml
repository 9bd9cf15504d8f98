name: boolean_and
family: pairwise_bool
opNum: 7
doc: True where both inputs differ from `comparable`, the value that counts as false.
arity: 2
dtypes: [bool, int, float]
output: bool
extraArgs:
  - {name: comparable, default: 0}
formula: x != comparable and y != comparable
gradient: zero
names: {onnx: And, tensorflow: LogicalAnd, nd4j: and}
aliases:
  - {name: and_scalar, family: scalar_bool, opNum: 7}
  - {family: broadcast_bool, opNum: 7}
examples:
  - {x: [0, 1, 1], y: [1, 0, 1], expect: [false, false, true]}
  - {x: [0, 0, 1], y: [0, 1, 1], comparable: 1, expect: [true, false, false]}
