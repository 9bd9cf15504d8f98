name: cbrt
family: transform_strict
opNum: 102
doc: The real cube root, exact for a perfect cube.
arity: 1
dtypes: [float]
formula: cbrt(x)
accuracy: {ulp: 1}
gradient: auto
examples:
  - {x: [-27, -0.0, 2], expect: [-3, -0.0, 1.2599210498948732]}
