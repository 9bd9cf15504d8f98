name: divide_no_nan
family: pairwise
opNum: 38
doc: x over y, or 0 where y is 0. Integers truncate.
arity: 2
dtypes: [int, float]
formula:
  float: 0 if y == 0 else x / y
  int: trunc_divide(x, y)
gradient: auto
names: {tensorflow: DivNoNan}
aliases:
  - {family: scalar, opNum: 46}
  - {family: broadcast, opNum: 31}
  - {family: pairwise, opNum: 22}
  - {family: scalar, opNum: 23}
  - {family: broadcast, opNum: 21}
examples:
  - {x: [6, 1, 0], y: [3, 0, 0], expect: [2, 0, 0]}
