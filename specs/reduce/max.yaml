name: max
family: reduce_same
opNum: 1
doc: The greatest element; NaN if any is. -0 is below +0.
arity: 1
dtypes: [all]
formula: max(x)
gradient: auto
names: {onnx: ReduceMax, tensorflow: Max}
aliases:
  - {name: amax}
  - {name: reduce_max}
examples:
  - {x: [3, 7, 5], expect: 7}
  - {x: [.nan, .nan, .nan, 42], expect: .nan}
  - {x: [-0.0, 0.0, -0.0], expect: 0.0}
