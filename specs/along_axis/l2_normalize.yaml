name: l2_normalize
family: along_axis
opNum: 104
doc: x / max(norm2(x), eps), where the norm does not overflow.
arity: 1
dtypes: [float]
extraArgs:
  - {name: eps, default: 1e-12, min: 0}
formula: |
  squares = sum(x * x)
  k = squares_scale(squares)
  length = sqrt(sum((x * k) ** 2) if rarely(k != 1) else squares)
  x * k / maximum(length, eps * k)
gradient:
  x: (dz - z * (sum(dz * z) if length >= eps * k else 0)) * (k / maximum(length, eps * k))
examples:
  - {x: [3, -4], expect: [0.6, -0.8]}
  - {x: [0, 0], expect: [0, 0]}
  - {x: [1.5e308, 1.5e308], dtype: f64, expect: [0.70710678118655, 0.70710678118655]}
