name: norm1
family: reduce_float
opNum: 2
doc: The sum of the absolute values.
arity: 1
dtypes: [float]
formula: sum(abs(x))
gradient: auto
names: {onnx: ReduceL1}
aliases:
  - {name: reduce_norm1}
examples:
  - {x: [-3, 4], expect: 7}
