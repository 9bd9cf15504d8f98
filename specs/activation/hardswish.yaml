name: hardswish
family: transform_strict
opNum: 114
doc: x * hardsigmoid(x).
arity: 1
dtypes: [float]
formula: maximum(x, -3) * hardsigmoid(x)
accuracy: {ulp: 4}
gradient:
  x: 0 if x <= -3 else dz if x >= 3 else dz * (x + 1.5) / 3
names: {onnx: HardSwish}
examples:
  - {x: [-.inf, -1.5, 1.5, 4], expect: [-0.0, -0.375, 1.125, 4]}
