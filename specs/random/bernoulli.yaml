name: bernoulli
family: random
opNum: 103
doc: 1 with probability p, which may be an array, and otherwise 0.
arity: 1
inputs: {p: {default: 0.5}}
dtypes: [float]
requires: [0 <= p <= 1]
formula: 1 if uniform() < p else 0
gradient: zero
names: {onnx: Bernoulli}
aliases:
  - name: distribution_bernoulli
    family: random
    opNum: 7
    call: bernoulli(p)
    extraArgs: [{name: p, min: 0, max: 1}]
examples:
  - {p: [0, 1], expect: [0, 1]}
