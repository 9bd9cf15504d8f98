name: abs
family: transform_same
opNum: 0
doc: The absolute value. The least signed integer wraps to itself.
arity: 1
dtypes: [int, float]
formula: abs(x)
gradient: auto
names: {onnx: Abs, tensorflow: Abs}
aliases:
  - {name: absolute}
examples:
  - {x: [-3, 0, 2], expect: [3, 0, 2]}
  - {x: -0.0, dtype: float, expect: 0.0}
  - {x: -128, dtype: i8, expect: -128}
