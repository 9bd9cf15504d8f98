name: tanh
family: transform_strict
opNum: 29
doc: The hyperbolic tangent.
arity: 1
dtypes: [float]
formula: tanh(x)
accuracy: {ulp: 2}
gradient: {x: dz * tanh_derivative(x)}
names: {onnx: Tanh, tensorflow: Tanh}
examples:
  - {x: [-0.0, 1, -.inf], expect: [-0.0, 0.7615941559557649, -1]}
  - {x: [0.99204, 9.01, 19.06]}
