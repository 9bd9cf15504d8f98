name: sign
family: transform_same
opNum: 1
doc: 1 where x is positive, -1 where it is negative, 0 for either zero and NaN for NaN.
arity: 1
dtypes: [int, float]
formula:
  float: copysign(1, x) if abs(x) > 0 else abs(x)
  signed: minimum(maximum(x, -1), 1)
  unsigned: minimum(x, 1)
gradient: zero
names: {onnx: Sign, tensorflow: Sign}
examples:
  - {x: [0, 7], expect: [0, 1]}
  - {x: [-0.5, -0.0, .nan], expect: [-1, 0.0, .nan]}
