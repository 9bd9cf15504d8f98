name: bitwise_invert
family: transform_same
opNum: 102
doc: x with every bit flipped. For bool, its opposite.
arity: 1
dtypes: [bool, int]
formula: ~x
gradient: zero
names: {onnx: BitwiseNot, tensorflow: Invert}
aliases:
  - {name: bitwise_not}
examples:
  - {x: [0, 5], dtype: signed, expect: [-1, -6]}
  - {x: [0, 1], dtype: bool, expect: [true, false]}
