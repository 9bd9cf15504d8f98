name: any_inf
family: reduce_bool
opNum: 5
doc: Whether some element is infinite.
arity: 1
dtypes: [float]
output: bool
formula: any(abs(x) == inf)
gradient: zero
aliases:
  - {name: hasinf}
examples:
  - {x: [1, .nan], expect: false}
  - {x: [1, -.inf], expect: true}
