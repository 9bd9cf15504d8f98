name: gamma_density
family: support
opNum: 110
doc: The derivative of `igamma` in x, which is x^(a - 1) * exp(-x) / Gamma(a). Its gradient uses it.
arity: 2
inputs: [a, x]
dtypes: [f32, f64]
formula: |
  # For a large a the plain exponent's terms cancel, so Stirling's series takes them out first.
  t = (x - a) / a
  s = 1 / (a * a)
  series = fma(s, fma(s, fma(s, 1 / 156, -691 / 360360), 1 / 1188), -1 / 1680)
  series = fma(s, fma(s, fma(s, series, 1 / 1260), -1 / 360), 1 / 12) / a
  ratio = log1p(t) if t > -0.5 else log(x / a)
  large = (a - 1) * ratio - (x - a) - series - log(2 * pi * a) / 2
  # So do log(x) and lgamma(a) for a tiny a, where a / x takes their place.
  is_tiny = 0 < a < 2 ** -20 and x > 0
  small = (0 if a == 1 else (a if is_tiny else a - 1) * log(x)) - x - lgamma(a + 1 if is_tiny else a)
  density = exp(small if a < 10 else large) * (a / x if is_tiny else 1)
  nan if not (a >= 0 and x >= 0) else 0 if x == inf else density
gradient:
  a: 0 if z == 0 else dz * z * (log(x) - digamma(a))
  x: |
    at_zero = -1 if a == 1 else 1 if a == 2 else 0 if a > 2 else copysign(inf, a - 1)
    dz * (at_zero if x == 0 else z / x * (a - 1 - x) if x < inf else 0)
examples:
  - {a: [1, 2, 1], x: [0, 0, .inf], expect: [1, 0, 0]}
