name: isinf
family: transform_bool
opNum: 1
doc: True where x is infinite, of either sign.
arity: 1
dtypes: [all]
output: bool
formula: {float: abs(x) == inf, any: "False"}
gradient: zero
names: {onnx: IsInf, tensorflow: IsInf}
examples:
  - {x: [0, 1], expect: [false, false]}
  - {x: [.inf, -.inf, .nan], expect: [true, true, false]}
