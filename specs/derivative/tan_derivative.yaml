name: tan_derivative
family: transform_strict
opNum: 8
doc: The derivative of `tan`, 1 / cos(x)^2.
arity: 1
dtypes: [float]
formula: fma(tan(x), tan(x), 1)
reference: 1 / cos(x) ** 2
accuracy: {ulp: 4}
gradient: auto
aliases:
  - {name: tanderivative}
examples:
  - {x: [0, 1], expect: [1, 3.425518820814759]}
