name: multiply
family: pairwise
opNum: 3
doc: The product of x and y. Integers wrap.
arity: 2
dtypes: [int, float]
formula: x * y
gradient: auto
names: {onnx: Mul, tensorflow: Mul}
aliases:
  - {name: mul_scalar, family: scalar, opNum: 2}
  - {name: broadcastmul, family: broadcast, opNum: 2}
examples:
  - {x: [3, 0, 11], y: [4, 9, 11], expect: [12, 0, 121]}
  - {x: [0, -0.0], y: [.inf, 2], expect: [.nan, -0.0]}
  - {x: 16, y: 17, dtype: [i8, u8], expect: 16}
