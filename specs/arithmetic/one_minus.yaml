name: one_minus
family: transform_same
opNum: 7
doc: 1 minus x.
arity: 1
dtypes: [int, float]
formula: 1 - x
gradient: auto
aliases:
  - {name: oneminus}
examples:
  - {x: [0, 1, 3], expect: [1, 0, -2]}
