name: equals
family: pairwise_bool
opNum: 0
doc: True where x equals y. NaN equals nothing, and -0 equals +0.
arity: 2
dtypes: [all]
output: bool
formula: x == y
gradient: zero
names: {onnx: Equal, tensorflow: Equal}
aliases:
  - {name: equal}
  - {name: equals_scalar, family: scalar_bool, opNum: 0}
  - {name: broadcast_equalto, family: broadcast_bool, opNum: 0}
examples:
  - {x: [1, 0, 1], y: [1, 1, 0], expect: [true, false, false]}
  - x: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    y: 1
    dtype: bool
  - {x: [.nan, -0.0, .inf], y: [.nan, 0.0, .inf], expect: [false, true, true]}
  - {x: 9007199254740993, y: 9007199254740992, dtype: [i64, u64], expect: false}
