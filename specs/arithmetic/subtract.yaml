name: subtract
family: pairwise
opNum: 6
doc: x minus y. Integers wrap.
arity: 2
dtypes: [int, float]
formula: x - y
gradient: auto
names: {onnx: Sub, tensorflow: Sub}
aliases:
  - {name: sub_scalar, family: scalar, opNum: 1}
  - {name: broadcastsub, family: broadcast, opNum: 1}
  - {name: reversesubtract, family: pairwise, opNum: 5, call: "subtract(y, x)"}
  - {name: rsub_scalar, family: scalar, opNum: 5, call: "subtract(y, x)"}
  - {name: broadcastrsub, family: broadcast, opNum: 5, call: "subtract(y, x)"}
examples:
  - {x: [5, 2], y: [3, 2], expect: [2, 0]}
  - {x: [1, -0.0], y: [0.25, 0.0], expect: [0.75, -0.0]}
  - {x: 0, y: 1, dtype: u8, expect: 255}
