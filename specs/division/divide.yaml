name: divide
family: pairwise
opNum: 100
doc: x over y. For integers, see `floor_divide` and `trunc_divide`.
arity: 2
dtypes: [float]
formula: x / y
gradient: auto
names: {tensorflow: RealDiv}
aliases:
  - {name: true_divide}
examples:
  - {x: [7, 1, -1, 0], y: [2, 0, 0, 0], expect: [3.5, .inf, -.inf, .nan]}
