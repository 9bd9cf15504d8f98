name: add
family: pairwise
opNum: 0
doc: The sum of x and y. Integers wrap.
arity: 2
dtypes: [int, float]
formula: x + y
gradient: auto
names: {onnx: Add, tensorflow: AddV2}
aliases:
  - {name: add_scalar, family: scalar, opNum: 0}
  - {name: broadcastadd, family: broadcast, opNum: 0}
examples:
  - {x: [1, 2, 100], y: [3, 0, 27], expect: [4, 2, 127]}
  - {x: [-0.0, -0.0, .inf], y: [-0.0, 0.0, -.inf], dtype: float, expect: [-0.0, 0.0, .nan]}
  - {x: 200, y: 100, dtype: u8, expect: 44}
