name: expm1
family: transform_strict
opNum: 51
doc: exp(x) - 1, accurate near 0.
arity: 1
dtypes: [float]
formula: expm1(x)
accuracy: {ulp: 2}
gradient: auto
names: {tensorflow: Expm1}
examples:
  - {x: [-0.0, 1, 1e-20, -.inf], expect: [-0.0, 1.718281828459045, 1e-20, -1]}
  - {x: [-0.0261, 0.0217, 88.5, 709.5]}
