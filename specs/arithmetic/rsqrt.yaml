name: rsqrt
family: transform_float
opNum: 3
doc: 1 over the square root. Integers give f64.
arity: 1
dtypes: [int, float]
output: float
formula: 1 / sqrt(x)
accuracy: {ulp: 2}
gradient: {x: -0.5 * dz * z / x}
names: {tensorflow: Rsqrt}
examples:
  - {x: [0, 4], expect: [.inf, 0.5]}
  - {x: [-0.0, .inf, -1], expect: [-.inf, 0, .nan]}
