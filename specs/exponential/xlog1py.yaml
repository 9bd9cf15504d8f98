name: xlog1py
family: pairwise
opNum: 43
doc: x * log(1 + y), or 0 where x is 0 and y is not NaN.
arity: 2
dtypes: [float]
formula: 0 if x == 0 and y == y else x * log1p(y)
accuracy: {ulp: 4}
gradient:
  x: 0 if x == 0 and y <= -1 else dz * log1p(y)
  y: 0 if x == 0 else dz * x / (1 + y)
names: {tensorflow: Xlog1py}
aliases:
  - {family: scalar, opNum: 52}
  - {family: broadcast, opNum: 37}
examples:
  - {x: [0, 0, 2], y: [-1, .nan, 1], expect: [0, .nan, 1.3862943611198906]}
