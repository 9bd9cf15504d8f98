name: acos
family: transform_strict
opNum: 30
doc: The inverse cosine, in [0, pi].
arity: 1
dtypes: [float]
formula: acos(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Acos, tensorflow: Acos}
examples:
  - {x: [1, 0.5, -1, 2], expect: [0, 1.0471975511965979, 3.141592653589793, .nan]}
  - {x: [0.5403, 0.99999]}
