name: cos
family: transform_strict
opNum: 22
doc: The cosine of an angle in radians, of any size.
arity: 1
dtypes: [float]
formula: cos(x)
accuracy: {ulp: 1}
gradient: auto
names: {onnx: Cos, tensorflow: Cos}
examples:
  - {x: [0, 1, .inf], expect: [1, 0.5403023058681398, .nan]}
  # A huge neighbour sends the whole register down the slow path.
  - {x: [0, 0.00024450098000686866, 0, 0, 0, 0, 0, 0, 1e20, 0.00024450098000686866, 1e20]}
  - {x: [10609.9834, 4.71238898038469, 7.729179e28, 5.319372648326541e255]}
