name: allclose
family: reduce3
opNum: 100
doc: Whether `isclose` holds for every pair. It stops at the first for which it does not.
arity: 2
dtypes: [i32, i64, float]
output: bool
extraArgs:
  - {name: rtol, type: float, default: 1e-5, min: 0}
  - {name: atol, type: float, default: 1e-8, min: 0}
  - {name: equal_nan, type: bool, default: false}
formula: all(isclose(x, y, rtol, atol, equal_nan))
gradient: zero
examples:
  - {x: [100, 100], y: [101, 103], rtol: 0, atol: 3, expect: true}
  - {x: [1, .nan], y: [1, .nan], expect: false}
  - {x: [1, .nan], y: [1, .nan], equal_nan: true, expect: true}
