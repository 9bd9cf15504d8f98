name: sigmoid
family: transform_strict
opNum: 26
doc: The logistic function, 1 / (1 + exp(-x)).
arity: 1
dtypes: [float]
formula: |
  e = exp(-abs(x))
  (e if x < 0 else 1) / (1 + e)
reference: 1 / (1 + exp(-x))
accuracy: {ulp: 4}
gradient: {x: dz * sigmoid_derivative(x)}
names: {onnx: Sigmoid, tensorflow: Sigmoid}
aliases:
  - {name: expit}
  - {name: logsigmoid_derivative, family: transform_strict, opNum: 17, call: sigmoid(-x)}
examples:
  - {x: [0, 1, -.inf, .inf], expect: [0.5, 0.7310585786300049, 0, 1]}
  - {x: [-4.157, -16.7, -95, -720]}
