name: log_factorial_ratio
family: support
opNum: 102
doc: log(x! / y!) for whole x and y, to about 1e-8, without the cancellation of two large logarithms.
arity: 2
dtypes: [f64]
formula: |
  a = x + 1
  b = y + 1
  # What Stirling's formula leaves out, as a continued fraction; at 1 that converges too slowly.
  rest_a = 1 / (12 * a + 2 / (5 * a + 53 / (42 * a + 1170 / (53 * a + 22999 / (429 * a + 350 / a)))))
  rest_b = 1 / (12 * b + 2 / (5 * b + 53 / (42 * b + 1170 / (53 * b + 22999 / (429 * b + 350 / b)))))
  at_one = 1 - log(2 * pi) / 2
  rests = (at_one if x == 0 else rest_a) - (at_one if y == 0 else rest_b)
  (b - 0.5) * log1p((x - y) / b) + (x - y) * (log(a) - 1) + rests
gradient: zero
waive:
  gradient-zero: It is for whole numbers only, in the tests of samplers.
  cancellation: It cancels where x - y is a small fraction, and it is for whole numbers only.
examples:
  - {x: [0, 1, 2, 5, 0, 1000001], y: [0, 0, 1, 2, 3, 1000000]}
  - {x: [2, 5, 0, 1000001], y: [1, 2, 3, 1000000], expect: [0.6931472, 4.0943446, -1.7917595, 13.815511558]}
