name: quick_gelu_derivative
family: transform_strict
opNum: 54
doc: The derivative of `quick_gelu`.
arity: 1
dtypes: [float]
formula: |
  size = minimum(abs(x), 1000)
  t = -1.702 * size
  # Raised, so that it is still normal where t * e is.
  raised = scaled_exp(1024, t, fma(low_part(-1.702), size, fma(-1.702, size, -t)))
  e = raised / 1024
  # The derivatives at x and -x sum to 1.
  left = (fma(-1.702, size, 1) + e) * raised / 1024 / fma(e, e + 2, 1)
  left if x < 0 else 1 - left
reference: silu_derivative(1.702 * x)
# It crosses 0 near -0.75.
accuracy: {ulp: 4, abs: {f64: 6e-17, any: 3e-8}}
gradient:
  x: dz * 1.702 * (2 - t * tanh(t / 2)) * raised / fma(e, e + 2, 1) / 1024
names: {nd4j: _geluderivative}
examples:
  - {x: [0, -.inf, .inf], expect: [0.5, 0, 1]}
  - {x: [-0.7511543, -20]}
