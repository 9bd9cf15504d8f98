name: any_negative
family: reduce_bool
opNum: 7
doc: Whether some element is below zero.
arity: 1
dtypes: [signed, float]
output: bool
formula: any(x < 0)
gradient: zero
examples:
  - {x: [0, -1], expect: true}
