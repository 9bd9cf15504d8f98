name: norm_max
family: reduce_float
opNum: 4
doc: The greatest absolute value; 0 for no elements.
arity: 1
dtypes: [float]
formula: max(abs(x)) if n > 0 else 0
gradient: auto
aliases:
  - {name: reduce_normmax}
examples:
  - {x: [3, -4], expect: 4}
  - {x: [], expect: 0}
