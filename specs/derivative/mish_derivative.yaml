name: mish_derivative
family: transform_strict
opNum: 58
doc: The derivative of `mish`.
arity: 1
dtypes: [float]
formula: |
  t = minimum(maximum(x, -1000), 22)
  # Raised, so that it is still normal where t * e is.
  raised = scaled_exp(1024, t, -0.0)
  e = raised / 1024
  d = fma(e, e + 2, 2)
  # tanh(softplus(x)) is e * (e + 2) / d, or 1 - 2 / d.
  below = fma(e, fma(e, e + 4, fma(4, t, 6)), fma(4, t, 4)) * raised / 1024
  above = fma(4 * t, fma(e, e, e), -2 * d)
  part = (below if x < 0 else above) / (d * d)
  part if x < 0 else 1 + part
reference: |
  s = log1p(exp(x))
  (1 if x > 0 else 0) if abs(x) > 2000 else tanh(s) + x * sigmoid(x) / cosh(s) ** 2
# It crosses 0 near -1.19.
accuracy: {ulp: 4, abs: {f64: 1.2e-16, any: 6e-8}}
gradient:
  x: |
    # In powers of exp(-abs(x)), so that neither tail cancels or overflows.
    size = minimum(abs(x), 1000)
    high = scaled_exp(1024, -size, -0.0)
    q = high / 1024
    below = fma(q, q + 2, 2) if x < 0 else fma(2 * q, q + 1, 1)
    slope = 2 * q * q * (q + 2) / below - 1 if x < 0 else q - (2 + 4 * q) / below
    bend = 4 * dz * fma(size, slope, 2 + 2 * q) / (below * below) * high
    bend / 1024 if x < 0 else bend * high / 2 ** 20
names: {nd4j: _mishderivative}
examples:
  - {x: [0, -.inf, .inf], expect: [0.6, 0, 1]}
  - {x: [-1.1924312, -20, 3]}
