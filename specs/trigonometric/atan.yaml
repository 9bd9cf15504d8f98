name: atan
family: transform_strict
opNum: 32
doc: The inverse tangent, in [-pi/2, pi/2].
arity: 1
dtypes: [float]
formula: atan(x)
accuracy: {ulp: 2}
gradient: auto
names: {onnx: Atan, tensorflow: Atan}
examples:
  - {x: [-0.0, 1, .inf], expect: [-0.0, 0.7853981633974483, 1.5707963267948966]}
  - {x: 1.0216403}
