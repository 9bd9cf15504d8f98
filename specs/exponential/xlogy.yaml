name: xlogy
family: pairwise
opNum: 42
doc: x * log(y), or 0 where x is 0 and y is not NaN.
arity: 2
dtypes: [float]
formula: 0 if x == 0 and y == y else x * log(y)
accuracy: {ulp: 4}
gradient:
  x: 0 if x == 0 and y <= 0 else dz * log(y)
  y: 0 if x == 0 else dz * x / y
names: {tensorflow: Xlogy}
aliases:
  - {family: scalar, opNum: 51}
  - {family: broadcast, opNum: 36}
examples:
  - {x: [0, 0, 2], y: [0, .nan, 2], expect: [0, .nan, 1.3862943611198906]}
