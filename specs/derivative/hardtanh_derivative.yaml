name: hardtanh_derivative
family: transform_strict
opNum: 5
doc: 1 where x lies between -1 and 1, ends included, and 0 elsewhere.
arity: 1
dtypes: [float]
formula: abs(x) <= 1
gradient: zero
aliases:
  - {name: hardtanhderivative}
examples:
  - {x: [-2, -1, 0, 1.5], expect: [0, 1, 1, 0]}
