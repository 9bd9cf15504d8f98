name: minimum
family: pairwise
opNum: 8
doc: The lesser of x and y; NaN if either is. -0 is less than +0.
arity: 2
dtypes: [all]
formula: minimum(x, y)
gradient: auto
names: {onnx: Min, tensorflow: Minimum}
aliases:
  - {name: min_pairwise}
  - {name: scalar_min, family: scalar, opNum: 13}
  - {name: broadcast_min, family: broadcast, opNum: 13}
examples:
  - {x: [0, 1, 1], y: [1, 0, 1], expect: [0, 0, 1]}
  - {x: [0.0, -0.0, .nan, 10], y: [-0.0, 0.0, 10, .nan], expect: [-0.0, -0.0, .nan, .nan]}
  - x: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    y: -0.0
    dtype: float
    expect: [-0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0]
  - x: [-0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0]
    y: 0.0
    dtype: float
    expect: [-0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0]
