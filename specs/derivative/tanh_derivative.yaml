name: tanh_derivative
family: transform_strict
opNum: 4
doc: The derivative of `tanh`, 1 - tanh(x)^2.
arity: 1
dtypes: [float]
formula: |
  top = scaled_exp(4, -2 * abs(x), -0.0)
  e = top / 4
  top / fma(e, e + 2, 1)
reference: 1 / cosh(x) ** 2
accuracy: {ulp: 4}
gradient:
  x: -2 * dz * z * tanh(x)
names: {nd4j: _tanhderivative}
examples:
  - {x: [0, 1, .inf], expect: [1, 0.41997434161402614, 0]}
  - {x: [10, -47, 360]}
