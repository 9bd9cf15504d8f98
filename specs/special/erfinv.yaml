name: erfinv
family: transform_strict
opNum: 107
doc: >-
  The inverse of `erf`: infinite at -1 and 1, and NaN beyond.
arity: 1
dtypes: [float]
formula: erfinv(x)
accuracy: {ulp: 2}
gradient: auto
names: {tensorflow: Erfinv}
examples:
  - {x: [-0.0, 0.5, -1, 2], expect: [-0.0, 0.4769362762044699, -.inf, .nan]}
  - {x: [0.9952, 0.9952097535133362, 0.999999]}
