name: tan
family: transform_strict
opNum: 41
doc: The tangent of an angle in radians, of any size.
arity: 1
dtypes: [float]
formula: tan(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Tan, tensorflow: Tan}
examples:
  - {x: [-0.0, 1, .inf], expect: [-0.0, 1.5574077246549023, .nan]}
  - {x: [301890.594, 7.729179e28, 5.319372648326541e255]}
