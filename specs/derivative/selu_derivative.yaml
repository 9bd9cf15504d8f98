name: selu_derivative
family: transform_strict
opNum: 9
doc: The derivative of `selu`, taken from the left at 0.
arity: 1
dtypes: [float]
formula: |
  scale = 1.0507009873554804934193349852946
  alpha = 1.6732632423543772848170429916717
  scale if x > 0 else scaled_exp(scale * alpha, x, -0.0)
accuracy: {ulp: 4}
gradient: auto
aliases:
  - {name: seluderivative}
examples:
  - {x: [1, 0, -.inf], expect: [1.0507009873554805, 1.7580993408473768, 0]}
