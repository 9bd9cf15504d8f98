name: typed_mod
family: pairwise
opNum: 23
doc: As `remainder` for floats, with the sign of y, and as `fmod` for integers, with the sign of x.
arity: 2
dtypes: [int, float]
formula:
  float: x % y
  int: fmod(x, y)
gradient: auto
names: {nd4j: mod}
aliases:
  - {family: scalar, opNum: 15}
  - {family: broadcast, opNum: 22}
examples:
  - {x: [7, -7], y: 3, dtype: signed, expect: [1, -1]}
  - {x: [7, -7], y: 3, dtype: float, expect: [1, 2]}
