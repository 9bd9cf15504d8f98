name: mish
family: transform_strict
opNum: 57
doc: x * tanh(softplus(x)).
arity: 1
dtypes: [float]
formula: |
  # Raised, so that it is still normal where x * e is. Past 22 the result is x.
  raised = scaled_exp(1024, minimum(x, 22), -0.0)
  e = raised / 1024
  # tanh(softplus(x)) is both e * (1 - (e * e + e) / d) and 1 - 2 / d. Each side of 0 takes the form
  # that subtracts less.
  d = fma(e, e + 2, 2)
  leading = maximum(x, -1000) * raised / 1024 if x < 0 else x
  leading * (1 - (fma(e, e, e) if x < 0 else 2) / d)
reference: -0.0 if x == -inf else x * tanh(log1p(exp(x)))
accuracy: {ulp: 4}
gradient: {x: dz * mish_derivative(x)}
names: {onnx: Mish}
examples:
  - {x: [0, 1, -.inf, .inf], expect: [0, 0.8650983882673103, -0.0, .inf]}
  - {x: [-0.3, -5.5, -90, -95, -107, -712, -720, -750]}
