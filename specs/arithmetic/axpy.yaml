name: axpy
family: pairwise
opNum: 10
doc: alpha * x + y, rounded once. Integers wrap.
arity: 2
dtypes: [int, float]
extraArgs:
  - {name: alpha}
formula:
  float: fma(alpha, x, y)
  int: alpha * x + y
gradient: auto
examples:
  - {x: [1, 2], y: [10, 20], alpha: 3, expect: [13, 26]}
