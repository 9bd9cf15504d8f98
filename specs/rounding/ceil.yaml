name: ceil
family: transform_same
opNum: 17
doc: The least whole number that is not below x.
arity: 1
dtypes: [int, float]
formula: {float: ceil(x), int: x}
gradient: zero
names: {onnx: Ceil, tensorflow: Ceil}
examples:
  - {x: [1.5, -1.5, -0.5], expect: [2, -1, -0.0]}
