name: shannon_entropy
family: reduce_float
opNum: 10
doc: The entropy in bits.
arity: 1
dtypes: [float]
formula: entropy(x) * (1 / log(2))
gradient: auto
aliases:
  - {name: shannonentropy}
examples:
  - {x: [0.5, 0.25, 0.25, 0], expect: 1.5}
