name: log_poisson_loss_full
family: pairwise
opNum: 33
doc: >-
  `log_poisson_loss` plus Stirling's approximation of log(x!), which is x * log(x) - x + log(2 * pi
  * x) / 2.
arity: 2
dtypes: [float]
formula: log_poisson_loss(x, y) + (fma(x + 0.5, log(x), log(2 * pi) / 2) - x)
gradient: auto
examples:
  - {x: 1, y: 0, expect: 0.9189385332046727}
