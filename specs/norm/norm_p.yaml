name: norm_p
family: reduce_float
opNum: 6
doc: sum(abs(x) ** p) ** (1 / p), which does not overflow or underflow on the way.
arity: 1
dtypes: [float]
extraArgs:
  - {name: p, default: 2, min: 0.001}
formula: |
  top = norm_max(x)
  top * sum((abs(x) / top) ** p) ** (1 / p) if 0 < top < inf else top
gradient:
  x: |
    share = (abs(x) / z) ** (p - 1) if p < inf else convert(abs(x) == z, T) / count(abs(x) == z)
    0 if x == 0 else dz * copysign(share, x)
examples:
  - {x: [3, -4, 5], p: 3, expect: 6.00001}
  - {x: [3, -4], p: .inf, expect: 4}
  - {x: [3e200, 4e200], dtype: f64, expect: 5.00000000000001e200}
