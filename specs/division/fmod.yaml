name: fmod
family: pairwise
opNum: 15
doc: The exact remainder of x / y rounded toward zero, with the sign of x. An integer by 0 gives 0.
arity: 2
dtypes: [int, float]
formula: fmod(x, y)
gradient: auto
names: {tensorflow: TruncateMod}
aliases:
  - {name: fmod_scalar, family: scalar, opNum: 18}
  - {family: pairwise, opNum: 36}
  - {family: scalar, opNum: 43}
  - {name: reversemod, family: pairwise, opNum: 21, call: "fmod(y, x)"}
  - {family: scalar, opNum: 16, call: "fmod(y, x)"}
  - {family: broadcast, opNum: 20, call: "fmod(y, x)"}
examples:
  - {x: [7, -7, 7, -7], y: [3, 3, -3, -3], expect: [1, -1, 1, -1]}
  - {x: [5.5, 1, .inf, -4], y: [.inf, 0, 1, 2], expect: [5.5, .nan, .nan, -0.0]}
  - {x: [-2147483648, 5], y: [-1, 0], dtype: i32, expect: [0, 0]}
