name: whole_and
family: pairwise
opNum: 30
doc: As `bitwise_and`, and also for floats, which are first truncated to i64.
arity: 2
dtypes: [all]
formula:
  float: convert(convert(x, i64) & convert(y, i64), T)
  any: x & y
gradient: zero
names: {nd4j: boolean_and}
aliases:
  - {family: scalar, opNum: 30}
  - {family: broadcast, opNum: 30}
examples:
  - {x: 12.5, y: 10, expect: 8}
