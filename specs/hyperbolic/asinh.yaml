name: asinh
family: transform_strict
opNum: 47
doc: The inverse hyperbolic sine.
arity: 1
dtypes: [float]
formula: asinh(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Asinh, tensorflow: Asinh}
examples:
  - {x: [-0.0, 1, -.inf], expect: [-0.0, 0.881373587019543, -.inf]}
  - {x: 0.032}
