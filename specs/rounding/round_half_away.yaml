name: round_half_away
family: transform_same
opNum: 4
doc: The nearest whole number, with ties away from zero.
arity: 1
dtypes: [int, float]
formula:
  float: |
    whole = trunc(x)
    whole + copysign(1, x) if abs(x - whole) >= 0.5 else whole
  int: x
gradient: zero
names: {nd4j: round}
examples:
  - {x: [0.5, 1.5, 2.5, -0.5, -0.25], expect: [1, 2, 3, -1, -0.0]}
  - {x: [0.49999999999999994, 4503599627370497], dtype: f64, expect: [0, 4503599627370497]}
