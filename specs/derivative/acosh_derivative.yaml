name: acosh_derivative
family: transform_strict
opNum: 14
doc: The derivative of `acosh`, 1 / sqrt(x^2 - 1) for x >= 1.
arity: 1
dtypes: [float]
formula: |
  # Past 2^30 the 1 is lost, and the square could overflow.
  1 / (x if x > 2 ** 30 else sqrt(fma(x, x, -1)) if x > 0 else nan)
reference: 1 / (sqrt(x - 1) * sqrt(x + 1))
accuracy: {ulp: 4}
gradient: auto
examples:
  - {x: [1, 1.25, -2, .inf], expect: [.inf, 1.3333333333333333, .nan, 0]}
