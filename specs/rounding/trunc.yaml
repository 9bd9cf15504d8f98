name: trunc
family: transform_same
opNum: 101
doc: x rounded toward zero.
arity: 1
dtypes: [int, float]
formula: {float: trunc(x), int: x}
gradient: zero
examples:
  - {x: [1.5, -1.5, -0.5], expect: [1, -1, -0.0]}
