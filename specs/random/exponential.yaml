name: exponential
family: random
opNum: 104
doc: Exponential with the given rate, which may be an array; the mean is 1 / rate.
arity: 1
inputs: {rate: {default: 1}}
dtypes: [float]
requires: [rate > 0]
formula: -log1p(-uniform()) / rate
gradient: auto
aliases:
  - {family: random, opNum: 13, call: exponential(rate), extraArgs: [{name: rate}]}
  - {family: random, opNum: 14, call: exponential(rate), extraArgs: [{name: rate}]}
examples:
  - {rate: [.inf], expect: [0]}
