name: log_poisson_loss
family: pairwise
opNum: 32
doc: >-
  exp(y) - x * y: the Poisson loss of a target x and the logarithm y of a prediction.
arity: 2
dtypes: [float]
formula: fma(-x, y, exp(y))
gradient: auto
examples:
  - {x: [3, 2], y: [0, 1], expect: [1, 0.718281828459045]}
