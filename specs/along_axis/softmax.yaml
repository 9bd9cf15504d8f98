name: softmax
family: along_axis
opNum: 100
doc: exp(x) / sum(exp(x)), without overflow. An element of -inf gets 0; a row of nothing else gets NaN.
arity: 1
dtypes: [float]
formula: |
  e = exp(x - max(x))
  e * (1 / sum(e))
gradient: {x: z * (dz - sum(dz * z))}
names: {onnx: Softmax, tensorflow: Softmax}
examples:
  - {x: [1000, -.inf, 1000], expect: [0.5, 0, 0.5]}
  - {x: [1, 2, 3], expect: [0.0900306, 0.244728, 0.665241]}
  - {x: [-.inf, -.inf], expect: [.nan, .nan]}
