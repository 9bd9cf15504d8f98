name: count_zero
family: reduce_long
opNum: 1
doc: How many elements are zero.
arity: 1
dtypes: [all]
output: i64
formula: n - count_nonzero(x)
gradient: zero
aliases:
  - {name: countZero}
examples:
  - {x: [0, 1, 1, 0, 1], expect: 2}
