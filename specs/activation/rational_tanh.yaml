name: rational_tanh
family: transform_strict
opNum: 37
doc: >-
  A rational approximation of 1.7159 * tanh(2 * x / 3): 1.7159 * (1 - 1 / d) with the sign of x,
  where d = 1 + t + t^2 + 1.41645 * t^4 and t = abs(2 * x / 3).
arity: 1
dtypes: [float]
formula: |
  s = minimum(abs(x), 2 ** 20)
  # 1.5 * (d - 1), which starts with s itself.
  p = fma(fma(1.41645 * 8 / 27, s * s, 2 / 3), s * s, s)
  copysign(1.7159 * p / (1.5 + p), x)
reference: |
  t = abs(2 * x / 3)
  copysign(1.7159 / (1 + 1 / (t + t ** 2 + 1.41645 * t ** 4)), x)
accuracy: {ulp: 4}
gradient: {x: dz * rational_tanh_derivative(x)}
examples:
  - {x: [0, -1.5, .inf], expect: [0, -1.32737528, 1.7159]}
