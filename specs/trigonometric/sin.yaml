name: sin
family: transform_strict
opNum: 27
doc: The sine of an angle in radians, of any size.
arity: 1
dtypes: [float]
formula: sin(x)
accuracy: {ulp: 1}
gradient: auto
names: {onnx: Sin, tensorflow: Sin}
examples:
  - {x: [-0.0, 1, .inf], expect: [-0.0, 0.8414709848078965, .nan]}
  - {x: 1e22, dtype: f64, expect: -0.8522008497671888}
  - {x: [0.755068362, 9.42477796076938, 252.89821, 7.729179e28, 5.319372648326541e255]}
