name: boolean_xor
family: pairwise_bool
opNum: 9
doc: True where just one input differs from `comparable`, the value that counts as false.
arity: 2
dtypes: [bool, int, float]
output: bool
extraArgs:
  - {name: comparable, default: 0}
formula: (x != comparable) != (y != comparable)
gradient: zero
names: {onnx: Xor}
aliases:
  - {name: xor}
  - {name: xor_scalar, family: scalar_bool, opNum: 9}
  - {family: broadcast_bool, opNum: 9}
examples:
  - {x: [0, 0, 1], y: [0, 1, 1], expect: [false, true, false]}
  - {x: [2, 2], y: [3, 1], comparable: 1, expect: [false, true]}
