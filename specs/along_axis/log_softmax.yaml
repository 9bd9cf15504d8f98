name: log_softmax
family: along_axis
opNum: 101
doc: The logarithm of `softmax`, without overflow or underflow.
arity: 1
dtypes: [float]
formula: |
  below = x - max(x)
  below - log(sum(exp(below)))
gradient: {x: dz - exp(z) * sum(dz)}
names: {onnx: LogSoftmax, tensorflow: LogSoftmax}
examples:
  - {x: [1000, -.inf, 1000, 0], expect: [-0.693147, -.inf, -0.693147, -1000.693147]}
