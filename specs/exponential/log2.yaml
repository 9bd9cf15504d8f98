name: log2
family: transform_strict
opNum: 104
doc: The logarithm to base 2.
arity: 1
dtypes: [float]
formula: log2(x)
accuracy: {ulp: 2}
gradient: auto
examples:
  - {x: [8, 0.25, 10, 0], expect: [3, -2, 3.321928094887362, -.inf]}
  - {x: 0.98335}
