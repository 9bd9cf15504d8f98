name: logical_not
family: transform_bool
opNum: 7
doc: True where x is 0.
arity: 1
dtypes: [all]
output: bool
formula: x == 0
gradient: zero
names: {onnx: Not, tensorflow: LogicalNot}
aliases:
  - {name: bool_not}
examples:
  - {x: [0, 1], expect: [true, false]}
  - {x: [-0.0, .nan], expect: [true, false]}
