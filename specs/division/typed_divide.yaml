name: typed_divide
family: pairwise
opNum: 2
doc: >-
  x over y as C divides: floats give the quotient, and integers truncate it. An integer by 0 gives
  0.
arity: 2
dtypes: [int, float]
formula:
  float: x / y
  int: trunc_divide(x, y)
gradient: auto
names: {onnx: Div, tensorflow: Div, nd4j: divide}
aliases:
  - {name: realdiv}
  - {name: div_scalar, family: scalar, opNum: 3}
  - {name: broadcastdiv, family: broadcast, opNum: 3}
  - {name: reversedivide, family: pairwise, opNum: 11, call: "typed_divide(y, x)"}
  - {name: rdiv_scalar, family: scalar, opNum: 4, call: "typed_divide(y, x)"}
  - {name: broadcastrdiv, family: broadcast, opNum: 4, call: "typed_divide(y, x)"}
examples:
  - {x: [7, -7, 1], y: [2, 2, 0], dtype: signed, expect: [3, -3, 0]}
  - {x: [7, -7, 1], y: [2, 2, 0], dtype: float, expect: [3.5, -3.5, .inf]}
