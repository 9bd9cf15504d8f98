name: acosh
family: transform_strict
opNum: 46
doc: The inverse hyperbolic cosine.
arity: 1
dtypes: [float]
formula: acosh(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Acosh, tensorflow: Acosh}
examples:
  - {x: [1, 2, 0], expect: [0, 1.3169578969248166, .nan]}
  - {x: 1.00065}
