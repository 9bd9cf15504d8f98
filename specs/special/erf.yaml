name: erf
family: transform_strict
opNum: 45
doc: The error function.
arity: 1
dtypes: [float]
formula: erf(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Erf, tensorflow: Erf}
examples:
  - {x: [-0.0, 1, -.inf], expect: [-0.0, 0.8427007929497149, -1]}
  - {x: [0.25, 3.92, 5.93]}
