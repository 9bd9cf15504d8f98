name: norm2
family: reduce_float
opNum: 3
doc: The Euclidean norm, which does not overflow or underflow on the way.
arity: 1
dtypes: [float]
formula: |
  squares = sum(x * x)
  k = squares_scale(squares)
  sqrt(sum((x * k) ** 2) if rarely(k != 1) else squares) / k
reference: sqrt(sum(x * x))
gradient: {x: 0 if z == 0 else dz * (x / z)}
names: {onnx: ReduceL2}
aliases:
  - {name: reduce_norm2}
  - {name: norm_frobenius, family: reduce_float, opNum: 5}
examples:
  - {x: [-3, 4], expect: 5}
  - {x: [1e200, 1e200, 1e200, 1e200], dtype: f64, expect: 2e200}
  - {x: [1e-200, 1e-200, 1e-200, 1e-200], dtype: f64, expect: 2e-200}
  - {x: [], expect: 0}
