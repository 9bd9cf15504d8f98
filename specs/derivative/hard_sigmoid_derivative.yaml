name: hard_sigmoid_derivative
family: transform_strict
opNum: 10
doc: 0 where abs(x) is above 2.5, and 0.2 elsewhere.
arity: 1
dtypes: [float]
formula: 0 if abs(x) > 2.5 else 0.2
gradient: zero
aliases:
  - {name: hard_sigmoidderivative}
examples:
  - {x: [-3, 0, 2.5], expect: [0, 0.2, 0.2]}
