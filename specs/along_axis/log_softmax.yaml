name: log_softmax
family: along_axis
opNum: 101
doc: The logarithm of `softmax`, without overflow or underflow.
arity: 1
dtypes: [float]
formula: |
  below = x - max(x)
  # The greatest term, which is 1, stays out of the sum, so that it does not swamp the rest.
  below - log1p(sum(0 if below == 0 else exp(below)) + (count(below == 0) - 1))
gradient: {x: dz - exp(z) * sum(dz)}
names: {onnx: LogSoftmax, tensorflow: LogSoftmax}
examples:
  - {x: [1000, -.inf, 1000, 0], expect: [-0.693147, -.inf, -0.693147, -1000.693147]}
  - {x: [0, -40, -40], dtype: [f32, f64], expect: [-8.4967e-18, -40, -40]}
