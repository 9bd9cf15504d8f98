name: logical_xor
family: pairwise_bool
opNum: 103
doc: True where just one of x and y is not 0. NaN counts as true.
arity: 2
dtypes: [all]
output: bool
formula: (x != 0) != (y != 0)
gradient: zero
examples:
  - {x: [0, 1, 1], y: [0, 0, 1], expect: [false, true, false]}
  - {x: 1, y: 2, expect: false}
