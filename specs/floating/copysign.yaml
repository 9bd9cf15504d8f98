name: copysign
family: pairwise
opNum: 104
doc: The size of x with the sign bit of y.
arity: 2
dtypes: [float]
formula: copysign(x, y)
gradient: auto
examples:
  - {x: [2, -2, 0], y: [-0.0, 1, -1], expect: [-2, 2, -0.0]}
