name: log
family: transform_strict
opNum: 24
doc: The natural logarithm.
arity: 1
dtypes: [float]
formula: log(x)
accuracy: {ulp: 1}
gradient: auto
names: {onnx: Log, tensorflow: Log}
examples:
  - {x: [1, 2, 0, -1, .inf], expect: [0, 0.6931471805599453, -.inf, .nan, .inf]}
  - {x: [1.0357, 0.9845]}
