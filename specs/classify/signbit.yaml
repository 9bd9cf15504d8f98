name: signbit
family: transform_bool
opNum: 100
doc: True where the sign bit is set, as it is for -0 and for a negative NaN.
arity: 1
dtypes: [int, float]
output: bool
formula:
  float: bitcast(convert(x, stored), signed) < 0
  int: x < 0
gradient: zero
examples:
  - {x: [-2, 0, 2], expect: [true, false, false]}
  - {x: [-0.0, -.inf], expect: [true, true]}
