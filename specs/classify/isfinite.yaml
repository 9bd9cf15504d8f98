name: isfinite
family: transform_bool
opNum: 3
doc: True where x is neither infinite nor NaN.
arity: 1
dtypes: [all]
output: bool
formula: {float: abs(x) < inf, any: "True"}
gradient: zero
names: {tensorflow: IsFinite}
examples:
  - {x: [0, 1], expect: [true, true]}
  - {x: [-.inf, .nan], expect: [false, false]}
