name: oldlt
family: pairwise_bool
opNum: 2
doc: True where x is less than y. False if either is NaN.
arity: 2
dtypes: [all]
output: bool
formula: x < y
gradient: zero
aliases:
  - {name: less, names: {onnx: Less, tensorflow: Less}}
  - {name: lessthan_scalar, family: scalar_bool, opNum: 2}
  - {name: broadcast_lessthan, family: broadcast_bool, opNum: 2}
examples:
  - {x: [0, 1, 1], y: [1, 1, 0], expect: [true, false, false]}
  - {x: [.nan, 1, -0.0, -.inf], y: [1, .nan, 0.0, -1], expect: [false, false, false, true]}
  - {x: [1, 200], y: [200, 1], expect: [true, false]}
