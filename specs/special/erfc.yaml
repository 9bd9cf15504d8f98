name: erfc
family: transform_strict
opNum: 50
doc: 1 - erf(x), accurate where it is small.
arity: 1
dtypes: [float]
formula: erfc(x)
accuracy: {ulp: 2}
gradient: auto
names: {tensorflow: Erfc}
examples:
  - {x: [0, 1, 5, -.inf], expect: [1, 0.15729920705028513, 1.537459794428035e-12, 2]}
  - {x: [4.98747635, 9.8, 27]}
