name: poisson
family: random
opNum: 106
doc: A Poisson count with the given rate, which may be an array.
arity: 1
inputs: {rate: {default: 1}}
dtypes: [float]
requires: [0 <= rate < inf]
formula: |
  # The ratio of uniforms, under Stadlober's hat (1990), which covers every rate.
  average = widen(rate)
  u = 1 - widen(uniform())
  width = sqrt(8 / exp(1)) * sqrt(average + 0.5) + (3 - 2 * sqrt(3 / exp(1)))
  k = floor(average + 0.5 + width * (widen(uniform()) - 0.5) / u)
  mode = floor(average)
  odds = (k - mode) * log(average) - log_factorial_ratio(maximum(k, 0), mode)
  retry(0 if rate == 0 else convert(k, T), rate == 0 or (k >= 0 and 2 * log(u) <= odds))
gradient: zero
aliases:
  - {family: random, opNum: 15, call: poisson(rate), extraArgs: [{name: rate}]}
examples:
  - {rate: [0, 0], expect: [0, 0]}
