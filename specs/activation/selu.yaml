name: selu
family: transform_strict
opNum: 42
doc: scale * elu(x, alpha), with the constants that make a network self-normalising.
arity: 1
dtypes: [float]
formula: |
  scale = 1.0507009873554804934193349852946
  alpha = 1.6732632423543772848170429916717
  scale * x if x > 0 else scale * alpha * expm1(x)
accuracy: {ulp: 4}
gradient: {x: dz * selu_derivative(x)}
names: {onnx: Selu, tensorflow: Selu}
examples:
  - {x: [1, -1, -.inf], expect: [1.0507009873554805, -1.1113307378125628, -1.7580993408473768]}
  - {x: -0.0261}
