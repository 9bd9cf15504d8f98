name: logical_or
family: pairwise_bool
opNum: 102
doc: True where x or y is not 0. NaN counts as true.
arity: 2
dtypes: [all]
output: bool
formula: x != 0 or y != 0
gradient: zero
examples:
  - {x: [0, 1, 1], y: [0, 0, 1], expect: [false, true, true]}
  - {x: [.nan, -0.0], y: 0, expect: [true, false]}
