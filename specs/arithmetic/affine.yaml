name: affine
family: transform_strict
opNum: 3
doc: a * x + b, rounded once.
arity: 1
dtypes: [float]
extraArgs:
  - {name: a}
  - {name: b}
formula: fma(a, x, b)
gradient: auto
examples:
  - {x: [1, -2], a: 3, b: 0.5, expect: [3.5, -5.5]}
