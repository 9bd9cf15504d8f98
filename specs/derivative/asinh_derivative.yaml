name: asinh_derivative
family: transform_strict
opNum: 15
doc: The derivative of `asinh`, 1 / sqrt(x^2 + 1).
arity: 1
dtypes: [float]
formula: |
  # Past 2^30 the 1 is lost, and the square could overflow.
  1 / (abs(x) if abs(x) > 2 ** 30 else sqrt(fma(x, x, 1)))
reference: 1 / sqrt(x * x + 1)
accuracy: {ulp: 4}
gradient: auto
examples:
  - {x: [0, -0.75, .inf], expect: [1, 0.8, 0]}
