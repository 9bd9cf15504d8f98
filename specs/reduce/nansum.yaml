name: nansum
family: reduce_same
opNum: 100
doc: The sum of the elements that are not NaN.
arity: 1
dtypes: [float]
formula: sum(x if x == x else 0)
gradient: auto
examples:
  - {x: [1, .nan, 2], expect: 3}
  - {x: [.nan], expect: 0}
