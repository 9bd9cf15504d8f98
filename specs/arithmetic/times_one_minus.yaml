name: times_one_minus
family: transform_same
opNum: 5
doc: x * (1 - x), which is the derivative of `sigmoid` in terms of its result.
arity: 1
dtypes: [int, float]
formula: x * (1 - x)
gradient: auto
aliases:
  - {name: timesoneminus}
  - {family: transform_strict, opNum: 18}
examples:
  - {x: [0.5, 3], expect: [0.25, -6]}
