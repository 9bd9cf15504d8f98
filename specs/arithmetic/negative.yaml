name: negative
family: transform_same
opNum: 3
doc: Minus x. Integers wrap.
arity: 1
dtypes: [int, float]
formula: -x
gradient: auto
names: {onnx: Neg, tensorflow: Neg}
aliases:
  - {name: neg}
examples:
  - {x: [-3, 2], expect: [3, -2]}
  - {x: [0.0, -0.0], dtype: float, expect: [-0.0, 0.0]}
  - {x: 1, dtype: u8, expect: 255}
