name: elu_derivative
family: scalar
opNum: 8
doc: >-
  The derivative of `elu` at x, with alpha = y: 1 where x >= 0, and y * exp(x) elsewhere.
arity: 2
dtypes: [float]
formula: 1 if x >= 0 else scaled_exp(y, x, -0.0)
accuracy: {ulp: 4}
gradient: auto
examples:
  - {x: [0, 3, -1], y: 2, expect: [1, 1, 0.7357588823428847]}
