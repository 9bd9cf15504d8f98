name: asum
family: reduce_same
opNum: 4
doc: The sum of the absolute values. Integers add up in 64 bits.
arity: 1
dtypes: [int, float]
output: wide
formula:
  float: sum(abs(x))
  int: sum(abs(widen(x)))
gradient: auto
examples:
  - {x: [-128, 3], expect: 131}
