name: sum
family: reduce_same
opNum: 0
doc: The sum. Integers add up in 64 bits.
arity: 1
dtypes: [all]
output: wide
formula: sum(x)
gradient: auto
names: {onnx: ReduceSum, tensorflow: Sum}
aliases:
  - {name: reduce_sum}
examples:
  - {x: [100, 100, 100], expect: 300}
  - {x: [], expect: 0}
  - {x: [.inf, 1, -.inf], expect: .nan}
