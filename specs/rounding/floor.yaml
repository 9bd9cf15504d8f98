name: floor
family: transform_same
opNum: 18
doc: The greatest whole number that is not above x.
arity: 1
dtypes: [int, float]
formula: {float: floor(x), int: x}
gradient: zero
names: {onnx: Floor, tensorflow: Floor}
examples:
  - {x: [1.5, -1.5, -0.0], expect: [1, -2, -0.0]}
