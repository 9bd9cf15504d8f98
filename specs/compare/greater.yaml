name: greater
family: pairwise_bool
opNum: 1
doc: True where x is greater than y. False if either is NaN.
arity: 2
dtypes: [all]
output: bool
formula: x > y
gradient: zero
names: {onnx: Greater, tensorflow: Greater}
aliases:
  - {name: greaterthan_scalar, family: scalar_bool, opNum: 1}
  - {name: broadcast_greaterthan, family: broadcast_bool, opNum: 1}
examples:
  - {x: [0, 1, 1], y: [1, 1, 0], expect: [false, false, true]}
  - {x: [.nan, 0.0], y: [1, -0.0], expect: [false, false]}
