name: is_inf_or_nan
family: transform_bool
opNum: 4
doc: True where x is infinite or NaN.
arity: 1
dtypes: [all]
output: bool
formula: {float: not abs(x) < inf, any: "False"}
gradient: zero
examples:
  - {x: [1, -.inf, .nan], expect: [false, true, true]}
