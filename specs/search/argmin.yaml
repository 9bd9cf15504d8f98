name: argmin
family: index_reduce
opNum: 1
doc: The index of the first least element, in row-major order over the reduced axes. NaN wins.
arity: 1
dtypes: [all]
output: i64
formula: argmin(x)
gradient: zero
names: {onnx: ArgMin, tensorflow: ArgMin}
examples:
  - {x: [3, 1, 2, 1], expect: 1}
  - {x: [1, -.inf, .nan], expect: 2}
