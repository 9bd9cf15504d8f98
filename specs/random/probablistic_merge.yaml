name: probablistic_merge
family: random
opNum: 3
doc: Each element is y with the given probability, and otherwise x.
arity: 2
dtypes: [float]
extraArgs:
  - {name: probability, min: 0, max: 1}
formula: y if uniform() < probability else x
gradient: auto
aliases:
  - {name: probabilistic_merge}
examples:
  - {x: [1, 2, .nan], y: [4, .inf, 6], probability: 0, expect: [1, 2, .nan]}
  - {x: [1, 2, .nan], y: [4, .inf, 6], probability: 1, expect: [4, .inf, 6]}
  # Philox's first published answer starts 0x6627e8d5, so these draws are 0.909... and 0.399...
  - {x: [1, 2], y: [3, 4], probability: 0.5, seed: 0, expect: [1, 4]}
