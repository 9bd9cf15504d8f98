name: softsign
family: transform_strict
opNum: 34
doc: x / (1 + abs(x)).
arity: 1
dtypes: [float]
formula: |
  size = minimum(abs(x), 2 ** 60)
  copysign(size / (1 + size), x)
reference: copysign(1, x) if abs(x) == inf else x / (1 + abs(x))
accuracy: {ulp: 2}
gradient: {x: dz * softsign_derivative(x)}
names: {onnx: Softsign, tensorflow: Softsign}
examples:
  - {x: [-0.0, 1, -3, .inf], expect: [-0.0, 0.5, -0.75, 1]}
