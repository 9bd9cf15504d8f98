name: equals_with_eps
family: reduce3
opNum: 4
doc: >-
  The number of pairs that differ, so 0 means equal. A pair is close if x == y, or if both are
  finite and abs(x - y) <= abs(eps) * max(1, abs(x), abs(y)).
arity: 2
dtypes: [int, float]
output: i64
extraArgs:
  - {name: eps, type: float, default: 1e-5, slot: 2}
formula:
  float: |
    # A NaN that this choice drops still fails the test of the gap.
    size = abs(x) if abs(x) > abs(y) else abs(y)
    # Only an eps above 1 can accept a gap that overflows, so then everything is halved.
    scale = 0.5 if abs(eps) > 1 else 1
    gap = abs(x * scale - y * scale)
    # A finite limit keeps infinity apart from everything but itself.
    limit = minimum(abs(eps) * scale * maximum(size, 1), computed_max)
    count(x != y and not gap <= limit)
  int: |
    gap = convert(maximum(x, y), unsigned) - convert(minimum(x, y), unsigned)
    size = convert(maximum(convert(abs(x), unsigned), convert(abs(y), unsigned)), f64)
    count(gap != 0 and not convert(gap, f64) <= abs(eps) * maximum(size, 1))
gradient: zero
examples:
  - {x: [0, .inf], y: [0, .inf], expect: 0}
  - {x: [0], y: [.inf], expect: 1}
  - {x: [.nan, 1, .inf], y: [.nan, .nan, -.inf], expect: 3}
  - {x: [1, 1000, 0, 1], y: [1.000001, 1000.001, 0.000001, 1.0001], dtype: [f32, f64], expect: 1}
  - {x: [3, 100, 100], y: [5, 104, 120], eps: 0.05, expect: 2}
  - {x: [3e38], y: [-3e38], eps: 1.5, dtype: [bf16, f32], expect: 1}
  - {x: [4611686018427387905], y: [4611686018427387904], eps: 0, dtype: [i64, u64], expect: 1}
