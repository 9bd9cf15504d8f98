name: amin_pairwise
family: pairwise
opNum: 35
doc: Whichever of x and y is smaller in size, with its sign; y on a tie, and NaN if either is.
arity: 2
dtypes: [int, float]
formula:
  float: x if abs(x) < abs(y) or x != x else y
  int: x if convert(abs(x), unsigned) < convert(abs(y), unsigned) else y
gradient: auto
aliases:
  - {family: scalar, opNum: 25}
  - {name: broadcast_amin, family: broadcast, opNum: 15}
examples:
  - {x: [-5, 2, 3, -128], y: [4, -3, -3, 127], expect: [4, 2, -3, 127]}
  - {x: [.nan, 1], y: [1, .nan], expect: [.nan, .nan]}
