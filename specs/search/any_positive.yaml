name: any_positive
family: reduce_bool
opNum: 6
doc: Whether some element is above zero.
arity: 1
dtypes: [signed, float]
output: bool
formula: any(x > 0)
gradient: zero
examples:
  - {x: [0, -1], expect: false}
