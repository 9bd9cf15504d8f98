name: cosh
family: transform_strict
opNum: 40
doc: The hyperbolic cosine.
arity: 1
dtypes: [float]
formula: cosh(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Cosh, tensorflow: Cosh}
aliases:
  - {family: transform_strict, opNum: 16}
examples:
  - {x: [0, 1, -.inf], expect: [1, 1.5430806348152437, .inf]}
  - {x: [7.9715, 89.4, 710.4]}
