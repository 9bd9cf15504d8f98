name: squared_norm
family: reduce_float
opNum: 7
doc: The sum of the squares.
arity: 1
dtypes: [float]
formula: sum(x * x)
gradient: auto
names: {onnx: ReduceSumSquare}
aliases:
  - {name: reduce_sqnorm}
examples:
  - {x: [-3, 4], expect: 25}
