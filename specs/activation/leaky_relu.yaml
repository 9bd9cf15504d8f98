name: leaky_relu
family: transform_strict
opNum: 111
doc: x where it is not negative, and x * negative_slope elsewhere.
arity: 1
dtypes: [float]
extraArgs:
  - {name: negative_slope, default: 0.01}
formula: x * negative_slope if x < 0 else x
gradient: {x: dz if x > 0 else dz * negative_slope}
names: {onnx: LeakyRelu, tensorflow: LeakyRelu}
examples:
  - {x: [2, -2], expect: [2, -0.02]}
  - {x: [2, -2, .nan], negative_slope: 0.25, expect: [2, -0.5, .nan]}
