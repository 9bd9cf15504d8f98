name: log1p
family: transform_strict
opNum: 44
doc: log(1 + x), accurate near 0.
arity: 1
dtypes: [float]
formula: log1p(x)
accuracy: {ulp: 2}
gradient: auto
names: {tensorflow: Log1p}
examples:
  - {x: [-0.0, 1, 1e-20, -1, -2], expect: [-0.0, 0.6931471805599453, 1e-20, -.inf, .nan]}
  - {x: -0.01514}
