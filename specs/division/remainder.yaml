name: remainder
family: pairwise
opNum: 19
doc: The remainder of x / y rounded down, with the sign of y. An integer by 0 gives 0.
arity: 2
dtypes: [int, float]
formula: x % y
gradient: auto
names: {onnx: Mod, tensorflow: FloorMod}
aliases:
  - {name: mod}
  - {name: floormod}
  - {family: scalar, opNum: 21}
  - {family: broadcast, opNum: 18}
examples:
  - {x: [7, -7, 7, -7], y: [3, 3, -3, -3], expect: [1, 2, -2, -1]}
  - {x: [-2147483648, 5], y: [-1, 0], dtype: i32, expect: [0, 0]}
  - {x: 1e9, y: 3.141592653589793, dtype: f32, expect: 1.024195}
  - {x: [4, -1, 1], y: [-2, .inf, 0], expect: [-0.0, .inf, .nan]}
