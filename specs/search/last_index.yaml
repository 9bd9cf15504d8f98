name: last_index
family: index_reduce
opNum: 5
doc: The index of the last element that meets the condition of `matches`, or -1.
arity: 1
dtypes: [i8, i32, i64, float]
output: i64
extraArgs:
  - {name: compare}
  - {name: eps, type: float, default: 1e-5, min: 0}
  - {name: mode, type: int, min: 0, max: 15}
formula: last(matches(x, compare, eps, mode))
gradient: zero
examples:
  - {x: [1, 5, 2, 7, 0], compare: 2, mode: 3, expect: 3}
  - {x: [1, 2], compare: 9, mode: 10, expect: -1}
