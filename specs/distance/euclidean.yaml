name: euclidean
family: reduce3
opNum: 1
doc: The Euclidean distance. It subtracts first, and does not overflow or underflow on the way.
arity: 2
dtypes: [i8, u8, float]
output: float
formula:
  float: norm2(x - y)
  int: sqrt(convert(sum((convert(x, i64) - convert(y, i64)) ** 2), f64))
gradient: auto
examples:
  - {x: [1, 5], y: [4, 1], expect: 5}
  - {x: [512695], y: [512804], expect: 109}
