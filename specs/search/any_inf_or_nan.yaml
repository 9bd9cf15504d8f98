name: any_inf_or_nan
family: reduce_bool
opNum: 3
doc: Whether some element is infinite or NaN.
arity: 1
dtypes: [float]
output: bool
formula: not all_finite(x)
gradient: zero
examples:
  - {x: [1, -.inf], expect: true}
