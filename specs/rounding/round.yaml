name: round
family: transform_strict
opNum: 48
doc: The nearest whole number, with ties to even.
arity: 1
dtypes: [int, float]
formula: {float: rint(x), int: x}
gradient: zero
names: {onnx: Round, tensorflow: Round}
aliases:
  - {name: rint}
examples:
  - {x: [0.5, 1.5, 2.5, -0.5, -2.75], expect: [0.0, 2, 2, -0.0, -3]}
