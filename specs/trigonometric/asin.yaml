name: asin
family: transform_strict
opNum: 31
doc: The inverse sine, in [-pi/2, pi/2].
arity: 1
dtypes: [float]
formula: asin(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Asin, tensorflow: Asin}
examples:
  - {x: [-0.0, 0.5, -1, 2], expect: [-0.0, 0.5235987755982989, -1.5707963267948966, .nan]}
  - {x: 0.524940968}
