name: gelu_tanh_derivative
family: transform_strict
opNum: 56
doc: The derivative of `gelu_tanh`.
arity: 1
dtypes: [float]
formula: |
  # As in gelu_tanh, t + low is minus the size of the sigmoid's argument.
  size = minimum(abs(x), 30)
  a = -sqrt(8 / pi)
  b = a * 0.044715
  a_low = low_part(a - 64)
  a_high = a - a_low
  s = size * size
  p = fma(b, s, a_high)
  p_low = fma(b, s, a_high - p) + fma(b, fma(size, size, -s), fma(low_part(b), s, a_low))
  t = size * p
  # Raised, so that it is still normal where the result is.
  raised = scaled_exp(4096, t, fma(size, p_low, fma(size, p, -t)))
  e = raised / 4096
  # The derivatives at x and -x sum to 1.
  left = (fma(size, fma(3 * b, s, a), 1) + e) * raised / 4096 / fma(e, e + 2, 1)
  left if x < 0 else 1 - left
reference: |
  u = sqrt(8 / pi) * (x + 0.044715 * x ** 3)
  slope = sqrt(8 / pi) * (1 + 3 * 0.044715 * x ** 2)
  (1 if x > 0 else 0) if abs(x) == inf else sigmoid(u) * (1 + x * slope * sigmoid(-u))
# It crosses 0 near -0.75.
accuracy: {ulp: 4, abs: {f64: 6e-17, any: 3e-8}}
gradient:
  x: |
    slope = fma(3 * b, s, a)
    bend = size * slope * slope * tanh(t / 2) - fma(12 * b, s, 2 * a)
    dz * bend * raised / fma(e, e + 2, 1) / 4096
names: {nd4j: _precise_geluderivative}
aliases:
  - {name: precise_gelu_derivative}
examples:
  - {x: [0, 1, -.inf, .inf], expect: [0.5, 1.082964083846, 0, 1]}
  - {x: [-0.7524614, -3]}
