name: whole_or
family: pairwise
opNum: 27
doc: As `bitwise_or`, and also for floats, which are first truncated to i64.
arity: 2
dtypes: [all]
formula:
  float: convert(convert(x, i64) | convert(y, i64), T)
  any: x | y
gradient: zero
names: {nd4j: boolean_or}
aliases:
  - {family: scalar, opNum: 27}
  - {family: broadcast, opNum: 27}
examples:
  - {x: 12.5, y: 10, expect: 14}
