name: logical_and
family: pairwise_bool
opNum: 101
doc: True where neither x nor y is 0. NaN counts as true.
arity: 2
dtypes: [all]
output: bool
formula: x != 0 and y != 0
gradient: zero
examples:
  - {x: [0, 1, 1], y: [1, 0, 1], expect: [false, false, true]}
  - {x: [.nan, -0.0], y: 0.5, expect: [true, false]}
