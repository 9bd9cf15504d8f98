name: maximum
family: pairwise
opNum: 7
doc: The greater of x and y; NaN if either is. -0 is less than +0.
arity: 2
dtypes: [all]
formula: maximum(x, y)
gradient: auto
names: {onnx: Max, tensorflow: Maximum}
aliases:
  - {name: max_pairwise}
  - {name: max_scalar, family: scalar, opNum: 6}
  - {name: broadcast_max, family: broadcast, opNum: 14}
  - {family: scalar, opNum: 39, names: {nd4j: relu}}
examples:
  - {x: [0, 1, 1], y: [1, 0, 1], expect: [1, 1, 1]}
  - {x: [0.0, -0.0, .nan, 10], y: [-0.0, 0.0, 10, .nan], expect: [0.0, 0.0, .nan, .nan]}
