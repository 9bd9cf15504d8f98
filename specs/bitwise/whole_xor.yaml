name: whole_xor
family: pairwise
opNum: 28
doc: As `bitwise_xor`, and also for floats, which are first truncated to i64.
arity: 2
dtypes: [all]
formula:
  float: convert(convert(x, i64) ^ convert(y, i64), T)
  any: x ^ y
gradient: zero
names: {nd4j: boolean_xor}
aliases:
  - {family: scalar, opNum: 28}
  - {family: broadcast, opNum: 28}
examples:
  - {x: 12.5, y: 10, expect: 6}
