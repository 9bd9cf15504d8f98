name: smooth_labels
family: scalar
opNum: 34
doc: >-
  x * (1 - y) + y / 2: the label x moved toward one half by the fraction y.
arity: 2
dtypes: [float]
formula: fma(x, 1 - y, y / 2)
gradient: auto
examples:
  - {x: [0, 1], y: 0.25, expect: [0.125, 0.875]}
