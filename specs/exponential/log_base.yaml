name: log_base
family: scalar
opNum: 38
doc: The logarithm of x to base y.
arity: 2
dtypes: [float]
formula: log(x) / log(y)
accuracy: {ulp: 4}
gradient: auto
aliases:
  - {name: log_x}
examples:
  - {x: [81, 0.125], y: [3, 2], expect: [4, -3]}
