name: gelu_tanh
family: transform_strict
opNum: 55
doc: The tanh approximation of `gelu`, x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))).
arity: 1
dtypes: [float]
formula: |
  # This is x / (1 + exp(t)), with t = x * (a + b * x^2). The exponential magnifies the rounding of
  # t, so each step's goes into `low`.
  a = -sqrt(8 / pi)
  b = a * 0.044715
  # Short enough that a_high - p is exact.
  a_low = low_part(a - 64)
  a_high = a - a_low
  s = x * x
  p = fma(b, s, a_high)
  p_low = fma(b, s, a_high - p) + fma(b, fma(x, x, -s), fma(low_part(b), s, a_low))
  t = x * p
  low = fma(x, p_low, fma(x, p, -t))
  # Scaling both sides keeps exp(t) finite for as long as the result is not 0.
  scale = 2 ** -64 if x < -1 else 1
  maximum(x, -1000) * scale / (scaled_exp(scale, t, low) + scale)
reference: -0.0 if x == -inf else x * sigmoid(sqrt(8 / pi) * (x + 0.044715 * x ** 3))
accuracy: {ulp: 4}
gradient: {x: dz * gelu_tanh_derivative(x)}
aliases:
  - {name: precise_gelu}
examples:
  - {x: [0, 1, -.inf, .inf], expect: [0, 0.8411919906082768, -0.0, .inf]}
  - {x: [-3.3, -4.7, -9.9, -10.3, -10.7, -20.9, -21.3, -21.5]}
