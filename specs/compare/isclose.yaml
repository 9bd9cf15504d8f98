name: isclose
family: pairwise_bool
opNum: 100
doc: >-
  True where x == y, or both are finite and abs(x - y) <= atol + rtol * abs(y). With `equal_nan`,
  two NaNs are close too.
arity: 2
dtypes: [int, float]
output: bool
extraArgs:
  - {name: rtol, type: float, default: 1e-5, min: 0}
  - {name: atol, type: float, default: 1e-8, min: 0}
  - {name: equal_nan, type: bool, default: false}
formula:
  float: |
    # Only an rtol above 1 can accept a gap that overflows, so then everything is halved.
    scale = 0.5 if rtol > 1 else 1
    # A finite limit keeps infinity apart from everything but itself.
    limit = minimum(atol * scale + rtol * scale * abs(y), computed_max)
    x == y or abs(x * scale - y * scale) <= limit or equal_nan and x != x and y != y
  int: |
    gap = convert(maximum(x, y), unsigned) - convert(minimum(x, y), unsigned)
    convert(gap, u64) <= convert(atol + rtol * convert(convert(abs(y), unsigned), f64), u64)
gradient: zero
examples:
  - {x: [100, 100], y: [101, 103], rtol: 0, atol: 2, expect: [true, false]}
  - x: [1, 1, .inf, 0, .nan]
    y: [1.000001, 1.0001, .inf, .inf, .nan]
    expect: [true, false, true, false, false]
  - {x: [.nan, .nan], y: [.nan, 1], equal_nan: true, expect: [true, false]}
  - {x: 4611686018427387905, y: 4611686018427387904, rtol: 0, dtype: [i64, u64], expect: false}
