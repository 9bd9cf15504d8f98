name: dropout
family: random
opNum: 1
doc: Keeps each element with probability `keep`, and makes the rest 0. It does not rescale.
arity: 1
dtypes: [float]
extraArgs:
  - {name: keep, min: 0, max: 1}
formula: x if uniform() < keep else 0
gradient: auto
examples:
  - {x: [.inf, 2], keep: 0, expect: [0, 0]}
  - {x: [.inf, 2], keep: 1, expect: [.inf, 2]}
