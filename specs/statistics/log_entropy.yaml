name: log_entropy
family: reduce_float
opNum: 9
doc: The logarithm of `entropy`.
arity: 1
dtypes: [float]
formula: log(entropy(x))
gradient: auto
aliases:
  - {name: logentropy}
examples:
  - {x: [0.5, 0, 0.5], expect: -0.366513}
