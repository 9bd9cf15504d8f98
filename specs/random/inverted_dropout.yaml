name: inverted_dropout
family: random
opNum: 2
doc: Keeps each element with probability `keep`, divided by that, and makes the rest 0, as PyTorch's dropout does.
arity: 1
dtypes: [float]
extraArgs:
  - {name: keep, min: 0, max: 1}
formula: x / keep if uniform() < keep else 0
gradient: auto
aliases:
  - {name: dropout_inverted}
examples:
  - {x: [.inf, 2], keep: 0, expect: [0, 0]}
  # The first two draws of seed 0 are 0.909... and 0.399...
  - {x: [3, 3], keep: 0.5, expect: [0, 6]}
