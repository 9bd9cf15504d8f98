name: choice
family: random
opNum: 5
doc: Elements of x, each picked with a chance in proportion to its weight. The output sets the shape.
arity: 2
inputs: {x: {table: true}, weights: {table: true, dtype: float}}
dtypes: [all]
formula: choose(x, weights)
gradient: none
examples:
  - {x: [1, 0, 1], weights: [0, 3, 0], expect: [0, 0, 0]}
