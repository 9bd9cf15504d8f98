name: sqrt
family: transform_float
opNum: 1
doc: The square root, correctly rounded. Integers give f64.
arity: 1
dtypes: [int, float]
output: float
formula: sqrt(x)
gradient: auto
names: {onnx: Sqrt, tensorflow: Sqrt}
examples:
  - {x: [0, 9], expect: [0, 3]}
  - {x: [2, -0.0, -1], dtype: float, expect: [1.4142135623730951, -0.0, .nan]}
