name: manhattan
family: reduce3
opNum: 0
doc: The sum of the absolute differences. Integers add up in 64 bits.
arity: 2
dtypes: [i8, u8, float]
output: wide
formula:
  float: sum(abs(x - y))
  int: convert(sum(convert(maximum(x, y) - minimum(x, y), u8)), out)
gradient: auto
examples:
  - {x: [1, 5], y: [4, 1], expect: 7}
  - {x: [-128], y: [127], expect: 255}
