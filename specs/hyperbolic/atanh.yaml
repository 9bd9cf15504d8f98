name: atanh
family: transform_strict
opNum: 52
doc: The inverse hyperbolic tangent.
arity: 1
dtypes: [float]
formula: atanh(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Atanh, tensorflow: Atanh}
examples:
  - {x: [-0.0, 0.5, -1, 2], expect: [-0.0, 0.5493061443340549, -.inf, .nan]}
  - {x: [0.0155, 0.99999]}
