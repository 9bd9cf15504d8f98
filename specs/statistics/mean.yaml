name: mean
family: reduce_float
opNum: 0
doc: The mean, which does not overflow on the way. Integers give f64. NaN for no elements.
arity: 1
dtypes: [all]
output: float
formula: {all: mean(x)}
gradient: auto
names: {onnx: ReduceMean, tensorflow: Mean}
aliases:
  - {name: reduce_mean}
examples:
  - {x: [100, 101, 105, 100], expect: 101.5}
  - {x: [], expect: .nan}
