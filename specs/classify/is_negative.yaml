name: is_negative
family: transform_bool
opNum: 8
doc: True where x is below 0, which -0 is not.
arity: 1
dtypes: [int, float]
output: bool
formula: x < 0
gradient: zero
examples:
  - {x: [-1, -0.0, 1], expect: [true, false, false]}
