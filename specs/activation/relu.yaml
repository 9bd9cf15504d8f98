name: relu
family: transform_same
opNum: 100
doc: x where it is positive or NaN, and +0 elsewhere.
arity: 1
dtypes: [int, float]
formula: 0 if x <= 0 else x
gradient: auto
names: {onnx: Relu, tensorflow: Relu}
examples:
  - {x: [-3, 0, 2], expect: [0, 0, 2]}
  - {x: [.nan, -0.0, -.inf], expect: [.nan, 0.0, 0.0]}
