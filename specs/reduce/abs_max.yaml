name: abs_max
family: reduce_same
opNum: 5
doc: The greatest absolute value. That of the lowest integer wraps, as in `abs`.
arity: 1
dtypes: [int, float]
formula:
  float: max(abs(x))
  int: convert(max(convert(abs(x), unsigned)), T)
gradient: auto
names: {nd4j: amax}
examples:
  - {x: [3, -7, 5], expect: 7}
