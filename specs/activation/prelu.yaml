name: prelu
family: scalar
opNum: 35
doc: x where it is not negative, and x * weight elsewhere.
arity: 2
inputs: [x, weight]
dtypes: [float]
formula: x * weight if x < 0 else x
gradient:
  x: dz if x > 0 else dz * weight
  weight: 0 if x > 0 else dz * x
names: {onnx: PRelu}
aliases:
  - {name: leakyrelu}
examples:
  - {x: [2, -2, -2], weight: [0.25, 0.25, 3], expect: [2, -0.5, -6]}
