name: affine_dropout
family: random
opNum: 12
doc: a * x + b for each element that is kept, and a * dropped + b for the rest.
arity: 1
dtypes: [float]
extraArgs:
  - {name: keep, min: 0, max: 1}
  - {name: a}
  - {name: b}
  - {name: dropped}
formula: a * (x if uniform() < keep else dropped) + b
gradient: auto
names: {nd4j: alpha_dropout}
examples:
  - {x: [.inf, 3], keep: 0.5, a: 2, b: 1, dropped: -4, expect: [-7, 7]}
