name: amax_pairwise
family: pairwise
opNum: 34
doc: Whichever of x and y is larger in size, with its sign; y on a tie, and NaN if either is.
arity: 2
dtypes: [int, float]
formula:
  float: x if abs(x) > abs(y) or x != x else y
  int: x if convert(abs(x), unsigned) > convert(abs(y), unsigned) else y
gradient: auto
aliases:
  - {family: scalar, opNum: 24}
  - {name: broadcast_amax, family: broadcast, opNum: 16}
examples:
  - {x: [-5, 2, 3, -128], y: [4, -3, -3, 127], expect: [-5, -3, -3, -128]}
  - {x: [.nan, 1], y: [1, .nan], expect: [.nan, .nan]}
