name: truncated_normal
family: random
opNum: 102
doc: A normal that is cut off `limit` standard deviations either side of its mean.
arity: 2
inputs: {mean: {default: 0}, stddev: {default: 1}}
dtypes: [float]
extraArgs:
  - {name: limit, default: 2, min: 0}
requires: [stddev >= 0]
formula: |
  # The inverse of the distribution function, at the middle of the draw's cell.
  centred = 2 * uniform() - 1 + computed_eps / 2
  value = erfinv(centred * erf(limit * sqrt(0.5))) * sqrt(2)
  mean + stddev * copysign(abs(value) if abs(value) < limit else limit, value)
gradient: auto
names: {tensorflow: TruncatedNormal}
aliases:
  - name: distribution_truncated
    family: random
    opNum: 11
    call: truncated_normal(mean, stddev)
    extraArgs: [{name: mean, default: 0}, {name: stddev, default: 1}]
examples:
  - {mean: [1, 2], limit: 0, expect: [1, 2]}
