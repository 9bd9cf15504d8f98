name: any_nan
family: reduce_bool
opNum: 4
doc: Whether some element is NaN.
arity: 1
dtypes: [float]
output: bool
formula: any(x != x)
gradient: zero
aliases:
  - {name: hasnan}
examples:
  - {x: [1, .inf], expect: false}
  - {x: [1, .nan], expect: true}
