name: atan2
family: pairwise
opNum: 101
doc: >-
  The angle of the point whose ordinate is x and abscissa y, in [-pi, pi]: the arctangent of x / y,
  in the right quadrant.
arity: 2
dtypes: [float]
formula: atan2(x, y)
accuracy: {ulp: 2}
gradient: auto
names: {tensorflow: Atan2}
aliases:
  - {name: tf_atan2, family: pairwise, opNum: 16, call: "atan2(y, x)"}
  - {family: scalar, opNum: 26, call: "atan2(y, x)"}
  - {family: broadcast, opNum: 26, call: "atan2(y, x)"}
examples:
  - x: [1, 0.0, -0.0, 1]
    y: [1, -1, 1, 0]
    dtype: float
    expect: [0.7853981633974483, 3.141592653589793, -0.0, 1.5707963267948966]
  - {x: -1.00197136, y: 7.99198198}
