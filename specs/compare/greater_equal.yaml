name: greater_equal
family: pairwise_bool
opNum: 4
doc: True where x is at least y. False if either is NaN.
arity: 2
dtypes: [all]
output: bool
formula: x >= y
gradient: zero
names: {onnx: GreaterOrEqual, tensorflow: GreaterEqual}
aliases:
  - {name: greaterthanorequal_scalar, family: scalar_bool, opNum: 4}
  - {name: broadcast_greaterthanorequal, family: broadcast_bool, opNum: 4}
examples:
  - {x: [0, 1, 1], y: [1, 1, 0], expect: [false, true, true]}
  - {x: [.nan, -0.0], y: [1, 0.0], expect: [false, true]}
