name: abs_min
family: reduce_same
opNum: 6
doc: The least absolute value. That of the lowest integer wraps, as in `abs`.
arity: 1
dtypes: [int, float]
formula:
  float: min(abs(x))
  int: convert(min(convert(abs(x), unsigned)), T)
gradient: auto
names: {nd4j: amin}
examples:
  - {x: [-128, -7, 9], expect: 7}
