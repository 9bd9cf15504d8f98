name: silu
family: transform_strict
opNum: 43
doc: x * sigmoid(x).
arity: 1
dtypes: [float]
formula: |
  # Scaling both sides keeps exp(-x) finite for as long as the result is not 0.
  scale = 2 ** -64 if x < -1 else 1
  maximum(x, -1000) * scale / (scaled_exp(scale, -x, -0.0) + scale)
reference: -0.0 if x == -inf else x / (1 + exp(-x))
accuracy: {ulp: 4}
gradient: {x: dz * silu_derivative(x)}
names: {onnx: Swish}
aliases:
  - {name: swish}
examples:
  - {x: [0, 1, -.inf, .inf], expect: [0, 0.7310585786300049, -0.0, .inf]}
  - {x: [-16.7, -90, -95, -107, -712, -720, -750]}
