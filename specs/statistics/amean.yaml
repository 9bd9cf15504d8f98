name: amean
family: reduce_float
opNum: 1
doc: The mean of the absolute values.
arity: 1
dtypes: [float]
formula: mean(abs(x))
gradient: auto
examples:
  - {x: [-1, 4], expect: 2.5}
