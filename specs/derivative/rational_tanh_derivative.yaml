name: rational_tanh_derivative
family: transform_strict
opNum: 11
doc: The derivative of `rational_tanh`.
arity: 1
dtypes: [float]
formula: |
  # This is k * p'(s) / p(s)^2, for the quartic p(s) = s^4 + (2 / 3 * s^2 + s + 1.5) / c.
  c = 1.41645 * 8 / 27
  k = 1.7159 * 1.5 / c
  # Past this the result is 0, and p would overflow.
  s = minimum(abs(x), sqrt(sqrt(computed_max)) / 2)
  square = s * s
  square_low = fma(s, s, -square)
  slope = fma(square, s, fma(square_low, s, fma(1 / 3 / c, s, 1 / 4 / c)))
  # The roundings of p would count twice, so the largest go into `low`.
  linear = fma(1 / c, s, 1.5 / c)
  linear_low = fma(1 / c, s, 1.5 / c - linear) + fma(low_part(1 / c), s, low_part(1.5 / c))
  rest = fma(2 / 3 / c, square, linear)
  rest_low = fma(2 / 3 / c, square, linear - rest) + fma(low_part(2 / 3 / c), square, linear_low)
  p = fma(square, square, rest)
  low = fma(square, square, rest - p) if square * square < rest else fma(square, square, -p) + rest
  low = low + fma(2 * square + 2 / 3 / c, square_low, rest_low)
  k_low = fma(-8 * k, low / p, low_part(4 * k))
  fma(4 * k, slope, k_low * slope) / p / p
reference: |
  t = abs(2 * x / 3)
  d = 1 + t + t ** 2 + 1.41645 * t ** 4
  0 if t == inf else 1.7159 * 2 / 3 * (1 + 2 * t + 4 * 1.41645 * t ** 3) / d ** 2
accuracy: {ulp: 4}
gradient:
  x: |
    t = s * (2 / 3)
    b = 1.41645
    d = 1 + t + t * t + b * t ** 4
    cubic = fma(t, fma(t, fma(t, 18 * b, 4 * b), 6 - 12 * b), 6)
    bend = fma(20 * b * b, t ** 4 * (t / d), cubic / d) * (1.7159 * 4 / 9) * (t / d) / d
    dz * (bend if x < 0 else -bend)
examples:
  - {x: [0, -1.5, .inf], expect: [1.143933333, 0.5082329, 0]}
