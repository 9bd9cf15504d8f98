name: leaky_relu_derivative
family: scalar
opNum: 36
doc: >-
  The derivative of `leaky_relu` at x, with slope y: 1 where x >= 0, and y elsewhere.
arity: 2
dtypes: [float]
formula: 1 if x >= 0 else y
gradient: auto
aliases:
  - {name: leakyreluderivative}
examples:
  - {x: [-1, 0, 1], y: 0.25, expect: [0.25, 1, 1]}
