name: compare_and_replace
family: pairwise
opNum: 13
doc: y where x meets the condition of `matches` against `compare`, and x elsewhere.
arity: 2
dtypes: [int, float]
extraArgs:
  - {name: compare}
  - {name: eps, type: float, default: 1e-5, min: 0, slot: 2}
  - {name: mode, type: int, min: 0, max: 15, slot: 3}
formula: y if matches(x, compare, eps, mode) else x
gradient: auto
aliases:
  - {name: car}
examples:
  - {x: [1, 9], y: [8, 2], compare: 4, mode: 3, expect: [1, 2]}
