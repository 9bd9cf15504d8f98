name: where
family: ternary
opNum: 101
doc: x where the condition is true, and y elsewhere.
arity: 3
inputs: {condition: bool, x: T, y: T}
dtypes: [all]
formula: x if condition else y
gradient: auto
names: {onnx: Where, tensorflow: SelectV2}
examples:
  - {condition: [true, false], x: [1, 1], y: [0, 0], expect: [1, 0]}
  - {condition: [true, false], x: [-0.0, .nan], y: [.nan, .inf], expect: [-0.0, .inf]}
