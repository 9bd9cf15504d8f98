name: replace_nans
family: pairwise
opNum: 37
doc: y where x is NaN, and x elsewhere.
arity: 2
dtypes: [float]
formula: y if x != x else x
gradient: auto
aliases:
  - {family: scalar, opNum: 37}
examples:
  - {x: [1, .nan, .inf], y: 7, expect: [1, 7, .inf]}
