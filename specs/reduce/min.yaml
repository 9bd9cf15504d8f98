name: min
family: reduce_same
opNum: 2
doc: The least element; NaN if any is. -0 is below +0.
arity: 1
dtypes: [all]
formula: min(x)
gradient: auto
names: {onnx: ReduceMin, tensorflow: Min}
aliases:
  - {name: amin}
  - {name: reduce_min}
examples:
  - {x: [5, 3, 7], expect: 3}
  - {x: [0.0, -0.0, 0.0], expect: -0.0}
