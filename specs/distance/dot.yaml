name: dot
family: reduce3
opNum: 3
doc: The sum of the products. Integers multiply and add up in 64 bits.
arity: 2
dtypes: [i8, i32, i64, u8, float]
output: wide
formula:
  float: sum(x * y)
  int: sum(widen(x) * widen(y))
gradient: auto
examples:
  - {x: [1, 2, 3], y: [4, 5, 6], expect: 32}
  - {x: [-128], y: [-1], expect: 128}
