name: gamma
family: random
opNum: 105
doc: Gamma with shape alpha and rate beta, which may be arrays; the mean is alpha / beta.
arity: 2
inputs: {alpha: {default: 1}, beta: {default: 1}}
dtypes: [float]
requires: [0 < alpha < inf, beta > 0]
formula: |
  # Marsaglia and Tsang (2000). A shape below 1 is raised by 1, and a second draw lowers it again.
  d = (alpha + 1 if alpha < 1 else alpha) - 1 / 3
  g = normal()
  t = g / (3 * sqrt(d))
  # The logarithm of the chance to accept; by its series where the plain form would cancel.
  series = (g * t) ** 2 * (-1 / 12 + t * (1 / 15 - t / 18))
  bound = series if abs(t) < 0.01 else 3 * d * (log1p(t) - t * (1 - t * (0.5 - t / 3)))
  accepted = t > -1 and log1p(-uniform()) <= bound
  lowered = exp(log1p(-uniform()) / alpha) if alpha < 1 else 1
  retry(d * (1 + t) ** 3 * lowered / beta, accepted)
gradient: none
waive:
  gradient-missing: The slope of an accepted draw leaves out how alpha moves the chance to accept.
aliases:
  - {family: random, opNum: 16, call: "gamma(alpha, beta)", extraArgs: [{name: alpha}, {name: beta}]}
