name: argmax
family: index_reduce
opNum: 0
doc: The index of the first greatest element, in row-major order over the reduced axes. NaN wins.
arity: 1
dtypes: [all]
output: i64
formula: argmax(x)
gradient: zero
names: {onnx: ArgMax, tensorflow: ArgMax}
examples:
  - {x: [1, 3, 2, 2.5, 3, 2.25], expect: 1}
  - {x: [1, .inf, .nan, .nan], expect: 2}
