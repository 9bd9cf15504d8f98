name: compare_and_take
family: pairwise
opNum: 12
doc: y where y meets the condition of `matches` against `compare`, and x elsewhere.
arity: 2
dtypes: [int, float]
extraArgs:
  - {name: compare}
  - {name: eps, type: float, default: 1e-5, min: 0, slot: 2}
  - {name: mode, type: int, min: 0, max: 15, slot: 3}
formula: y if matches(y, compare, eps, mode) else x
gradient: auto
names: {nd4j: cas}
aliases:
  - {family: scalar, opNum: 33}
examples:
  - {x: [1, 9], y: [8, 2], compare: 4, mode: 3, expect: [8, 9]}
