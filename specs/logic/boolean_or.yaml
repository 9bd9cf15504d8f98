name: boolean_or
family: pairwise
opNum: 57
doc: True where either input differs from `comparable`, the value that counts as false.
arity: 2
dtypes: [bool, int, float]
output: bool
extraArgs:
  - {name: comparable, default: 0}
formula: x != comparable or y != comparable
gradient: zero
names: {onnx: Or, tensorflow: LogicalOr}
aliases:
  - {family: pairwise_bool, opNum: 8, names: {nd4j: or}}
  - {name: or_scalar, family: scalar_bool, opNum: 8}
  - {family: broadcast_bool, opNum: 8}
examples:
  - {x: [0, 0, 2.5], y: [0, .nan, 0], expect: [false, true, true]}
  - {x: [1, 1, 0], y: [1, 0, 1], comparable: 1, expect: [false, true, true]}
