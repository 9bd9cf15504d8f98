name: lognormal
family: random
opNum: 101
doc: The exponential of a normal with the given mean and standard deviation, which may be arrays.
arity: 2
inputs: {mean: {default: 0}, stddev: {default: 1}}
dtypes: [float]
requires: [stddev >= 0]
formula: exp(mean + stddev * normal())
gradient: auto
aliases:
  - name: distribution_lognormal
    family: random
    opNum: 10
    call: lognormal(mean, stddev)
    extraArgs: [{name: mean, default: 0}, {name: stddev, default: 1}]
examples:
  - {mean: [0], stddev: 0, expect: [1]}
