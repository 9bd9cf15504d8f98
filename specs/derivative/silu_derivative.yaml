name: silu_derivative
family: transform_strict
opNum: 13
doc: The derivative of `silu`.
arity: 1
dtypes: [float]
formula: |
  t = minimum(maximum(x, -1000), 1000)
  # Raised, so that it is still normal where t * e is.
  raised = scaled_exp(1024, -abs(t), -0.0)
  e = raised / 1024
  top = (1 + t + e) * raised / 1024 if x < 0 else fma(1 + t, e, 1)
  top / fma(e, e + 2, 1)
reference: (1 if x > 0 else 0) if abs(x) == inf else sigmoid(x) * (1 + x * sigmoid(-x))
# It crosses 0 near -1.28.
accuracy: {ulp: 4, abs: {f64: 6e-17, any: 3e-8}}
gradient:
  x: dz * (2 - t * tanh(t / 2)) * raised / fma(e, e + 2, 1) / 1024
names: {nd4j: _swishderivative}
aliases:
  - {name: swish_derivative}
examples:
  - {x: [0, 1, -.inf, .inf], expect: [0.5, 0.9276705118714867, 0, 1]}
  - {x: [-1.2784645, -20]}
