name: sinh
family: transform_strict
opNum: 39
doc: The hyperbolic sine.
arity: 1
dtypes: [float]
formula: sinh(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Sinh, tensorflow: Sinh}
examples:
  - {x: [-0.0, 1, -.inf], expect: [-0.0, 1.1752011936438014, -.inf]}
  - {x: [8.672, 89.4, 710.4]}
