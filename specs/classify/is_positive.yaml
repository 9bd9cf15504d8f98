name: is_positive
family: transform_bool
opNum: 6
doc: True where x is above 0.
arity: 1
dtypes: [int, float]
output: bool
formula: x > 0
gradient: zero
examples:
  - {x: [-1, 0, 1], expect: [false, false, true]}
