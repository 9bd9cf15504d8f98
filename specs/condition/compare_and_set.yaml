name: compare_and_set
family: transform_same
opNum: 13
doc: >-
  `set` where x meets the condition of `matches` against `compare`, and x elsewhere.
arity: 1
dtypes: [int, float]
extraArgs:
  - {name: compare}
  - {name: set}
  - {name: eps, type: float, default: 1e-5, min: 0}
  - {name: mode, type: int, min: 0, max: 15}
formula: set if matches(x, compare, eps, mode) else x
gradient: auto
names: {nd4j: cas}
examples:
  - {x: [1, 5, 9], compare: 4, set: 0, mode: 3, expect: [1, 0, 0]}
  - {x: [1, .inf, .nan], compare: 4, set: 7, mode: 14, expect: [7, .inf, .nan]}
