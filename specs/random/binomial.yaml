name: binomial
family: random
opNum: 107
doc: How many of `trials` succeed, each with probability p, which may be an array.
arity: 1
inputs: {p: {default: 0.5}}
dtypes: [float]
extraArgs:
  - {name: trials, type: int, default: 1, min: 0, max: 9007199254740992}
requires: [0 <= p <= 1]
formula: |
  # The ratio of uniforms, under Stadlober's hat (1990), which covers every case.
  chance = widen(p)
  total = convert(trials, f64)
  u = 1 - widen(uniform())
  width = sqrt(8 / exp(1)) * sqrt(total * chance * (1 - chance) + 0.5) + (3 - 2 * sqrt(3 / exp(1)))
  offered = floor(total * chance + 0.5 + width * (widen(uniform()) - 0.5) / u)
  k = minimum(maximum(offered, 0), total)
  mode = minimum(floor((total + 1) * chance), total)
  orders = log_factorial_ratio(k, mode) + log_factorial_ratio(total - k, total - mode)
  odds = (k - mode) * log(chance / (1 - chance)) - orders
  certain = p == 0 or p == 1 or trials == 0
  retry(convert(total * chance if certain else k, T), certain or (k == offered and 2 * log(u) <= odds))
gradient: zero
aliases:
  - name: distribution_binomial
    family: random
    opNum: 8
    call: binomial(p, trials)
    extraArgs:
      - {name: trials, type: int, min: 0, max: 9007199254740992}
      - {name: p, min: 0, max: 1}
  - {name: distribution_binomial_ex, family: random, opNum: 9}
examples:
  - {p: [0, 1], trials: 7, expect: [0, 7]}
