name: hamming_distance
family: reduce3
opNum: 7
doc: The share of the pairs that differ.
arity: 2
dtypes: [all]
output: float
formula: {all: count(x != y) / n}
gradient: zero
aliases:
  - {name: hammingdistance}
examples:
  - {x: [1, 0, 1, 1], y: [1, 1, 1, 1], expect: 0.25}
