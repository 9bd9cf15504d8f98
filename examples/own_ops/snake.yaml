name: snake
family: own_activation
opNum: 101
doc: The periodic activation of neural vocoders.
arity: 1
dtypes: [f32, f64]
extraArgs:
  - {name: alpha, default: 1, min: 0.001}
formula: x + sin(alpha * x) ** 2 * (1 / alpha)
gradient: auto
examples:
  - {x: [0, 1], expect: [0, 1.708073]}
