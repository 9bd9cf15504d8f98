name: sigmoid_derivative
family: transform_strict
opNum: 6
doc: The derivative of `sigmoid`, sigmoid(x) * (1 - sigmoid(x)).
arity: 1
dtypes: [float]
formula: |
  e = exp(-abs(x))
  e / fma(e, e + 2, 1)
reference: 1 / (2 + 2 * cosh(x))
accuracy: {ulp: 4}
gradient:
  x: -dz * z * tanh(x / 2)
names: {nd4j: _sigmoidderivative}
examples:
  - {x: [0, 1, .inf], expect: [0.25, 0.19661193324148185, 0]}
