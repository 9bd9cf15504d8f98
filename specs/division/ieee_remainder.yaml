name: ieee_remainder
family: pairwise
opNum: 14
doc: The exact remainder of x / y rounded to the nearest integer, with ties to even.
arity: 2
dtypes: [float]
formula: ieee_remainder(x, y)
gradient: auto
names: {nd4j: remainder}
aliases:
  - {name: remainder_scalar, family: scalar, opNum: 17}
examples:
  - {x: [5, 7, 8, -4], y: [2, 2, 3, 2], expect: [1, -1, -1, -0.0]}
