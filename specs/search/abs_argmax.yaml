name: abs_argmax
family: index_reduce
opNum: 2
doc: The index of the first element of greatest absolute value. NaN wins.
arity: 1
dtypes: [signed, float]
output: i64
formula:
  float: argmax(abs(x))
  signed: argmax(convert(abs(x), unsigned))
gradient: zero
examples:
  - {x: [3, 127, -128], expect: 2}
