name: not_equal
family: pairwise_bool
opNum: 6
doc: True where x differs from y. NaN differs from everything, and -0 does not from +0.
arity: 2
dtypes: [all]
output: bool
formula: x != y
gradient: zero
names: {tensorflow: NotEqual}
aliases:
  - {name: not_equals}
  - {name: notequals_scalar, family: scalar_bool, opNum: 6}
  - {name: broadcast_notequal, family: broadcast_bool, opNum: 6}
  - {family: pairwise_bool, opNum: 10, names: {nd4j: not}}
  - {name: not_scalar, family: scalar_bool, opNum: 10}
  - {family: broadcast_bool, opNum: 10}
examples:
  - {x: [1, 0, 1], y: [1, 1, 0], expect: [false, true, true]}
  - {x: [.nan, -0.0], y: [.nan, 0.0], expect: [true, false]}
