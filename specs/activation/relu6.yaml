name: relu6
family: transform_same
opNum: 103
doc: x held between 0 and 6.
arity: 1
dtypes: [int, float]
formula: 0 if x <= 0 else minimum(x, 6)
gradient: {x: dz if 0 < x < 6 else 0}
names: {tensorflow: Relu6}
examples:
  - {x: [-1, 3, 7], expect: [0, 3, 6]}
  - {x: [.nan, -0.0], expect: [.nan, 0.0]}
