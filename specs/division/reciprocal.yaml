name: reciprocal
family: transform_same
opNum: 11
doc: 1 over x.
arity: 1
dtypes: [float]
formula: 1 / x
gradient: auto
names: {onnx: Reciprocal, tensorflow: Reciprocal}
aliases:
  - {name: Reciprocal}
examples:
  - {x: [4, -0.0, .inf], expect: [0.25, -.inf, 0]}
