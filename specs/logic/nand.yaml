name: nand
family: pairwise
opNum: 29
doc: 0 where neither x nor y is 0, and 1 elsewhere, in the inputs' dtype.
arity: 2
dtypes: [all]
formula: x == 0 or y == 0
gradient: zero
aliases:
  - {family: scalar, opNum: 29}
  - {family: broadcast, opNum: 29}
examples:
  - {x: [0, 1, 1], y: [0, 0, 1], expect: [1, 1, 0]}
  - {x: 0.5, y: 0.5, expect: 0}
