name: pow
family: pairwise
opNum: 4
doc: >-
  x to the power y, with C's special cases. Integers wrap, and a negative exponent gives the
  truncated value: 0, unless x is 1 or -1.
arity: 2
dtypes: [int, float]
formula: x ** y
accuracy: {ulp: 1}
gradient: auto
names: {onnx: Pow, tensorflow: Pow}
aliases:
  - {name: power}
  - {name: Pow}
  - {name: pow_pairwise}
  - {family: scalar, opNum: 31}
  - {family: broadcast, opNum: 7}
  - {family: scalar, opNum: 45, call: "pow(y, x)"}
examples:
  - {x: [2, 3, 0], y: [6, 4, 0], expect: [64, 81, 1]}
  - {x: [2, -1, 1], y: -3, dtype: signed, expect: [0, -1, 1]}
  - x: [.nan, 1, -8, -0.0, 2]
    y: [0, .nan, 0.5, -1, 0.5]
    expect: [1, 1, .nan, -.inf, 1.4142135623730951]
  - {x: [-.inf, -0.0], y: 0.5, expect: [.inf, 0.0]}
  - {x: [215.018, 1.0308], y: [-16.369, -23350.5]}
