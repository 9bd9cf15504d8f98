name: less_equal
family: pairwise_bool
opNum: 11
doc: True where x is at most y. False if either is NaN.
arity: 2
dtypes: [all]
output: bool
formula: x <= y
gradient: zero
names: {onnx: LessOrEqual, tensorflow: LessEqual}
aliases:
  - {name: lessthanorequal_scalar, family: scalar_bool, opNum: 11}
  - {name: broadcast_lessthanorequal, family: broadcast_bool, opNum: 11}
examples:
  - {x: [0, 1, 1], y: [1, 1, 0], expect: [true, true, false]}
  - {x: [.nan, 0.0], y: [1, -0.0], expect: [false, true]}
