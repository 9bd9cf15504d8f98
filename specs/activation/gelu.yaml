name: gelu
family: transform_strict
opNum: 100
doc: x times the standard normal distribution function at x. See also `gelu_tanh` and `quick_gelu`.
arity: 1
dtypes: [float]
formula: gelu(x)
accuracy: {ulp: 4}
gradient: auto
names: {onnx: Gelu}
examples:
  - {x: [0, 1, -1, -.inf, .inf], expect: [0, 0.8413447460685429, -0.15865525393145705, -0.0, .inf]}
  - {x: [-5.84720707, -13.5, -14.2, -38.2]}
