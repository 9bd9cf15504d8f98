name: abs_argmin
family: index_reduce
opNum: 3
doc: The index of the first element of least absolute value. NaN wins.
arity: 1
dtypes: [signed, float]
output: i64
formula:
  float: argmin(abs(x))
  signed: argmin(convert(abs(x), unsigned))
gradient: zero
examples:
  - {x: [-128, 2, -2], expect: 1}
