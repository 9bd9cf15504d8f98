name: entropy
family: reduce_float
opNum: 8
doc: The entropy in nats, -sum(x * log(x)), to which a zero adds nothing.
arity: 1
dtypes: [float]
formula: sum(0 if x == 0 else -x * log(x))
gradient: auto
examples:
  - {x: [0.5, 0, 0.5], expect: 0.693147}
