name: squared_difference
family: pairwise
opNum: 20
doc: The square of x - y. Integers wrap.
arity: 2
dtypes: [int, float]
formula: (x - y) ** 2
gradient: auto
names: {tensorflow: SquaredDifference}
aliases:
  - {name: squaredsubtract}
  - {family: scalar, opNum: 22}
  - {family: broadcast, opNum: 17}
  - {family: scalar, opNum: 44}
examples:
  - {x: [5, 1], y: [2, 4], expect: [9, 9]}
