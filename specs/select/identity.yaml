name: identity
family: transform_same
opNum: 15
doc: x, unchanged.
arity: 1
dtypes: [all]
formula: x
gradient: auto
names: {onnx: Identity, tensorflow: Identity}
aliases:
  - {name: copy}
  - {name: positive}
  - {family: transform_same, opNum: 21}
examples:
  - {x: [0, 1], expect: [0, 1]}
  - {x: [-0.0, .nan], expect: [-0.0, .nan]}
