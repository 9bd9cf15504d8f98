name: count_nonzero
family: reduce_long
opNum: 0
doc: How many elements are not zero. NaN is not zero.
arity: 1
dtypes: [all]
output: i64
formula: count(x != 0)
gradient: zero
aliases:
  - {name: countNonZero}
examples:
  - {x: [0, 1, 1, 0, 1], expect: 3}
  - {x: [-0.0, .nan], expect: 1}
