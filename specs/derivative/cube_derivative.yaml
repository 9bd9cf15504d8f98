name: cube_derivative
family: transform_strict
opNum: 21
doc: The derivative of `cube`, 3 * x^2.
arity: 1
dtypes: [float]
formula: 3 * x * x
accuracy: {ulp: 2}
gradient: auto
aliases:
  - {name: cubederivative}
examples:
  - {x: [0, -2], expect: [0, 12]}
