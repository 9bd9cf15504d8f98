name: isnan
family: transform_bool
opNum: 2
doc: True where x is NaN.
arity: 1
dtypes: [all]
output: bool
formula: {float: x != x, any: "False"}
gradient: zero
names: {onnx: IsNaN, tensorflow: IsNan}
examples:
  - {x: [0, 1], expect: [false, false]}
  - {x: [.inf, .nan], expect: [false, true]}
