name: xdivy
family: pairwise
opNum: 41
doc: x over y, or 0 where x is 0.
arity: 2
dtypes: [float]
formula: 0 if x == 0 else x / y
gradient: {x: dz / y, y: 0 if x == 0 else -dz * z / y}
names: {tensorflow: Xdivy}
aliases:
  - {family: scalar, opNum: 50}
  - {family: broadcast, opNum: 35}
examples:
  - {x: [6, 1, 0], y: [3, 0, 0], expect: [2, .inf, 0]}
