name: softplus
family: transform_strict
opNum: 28
doc: >-
  log(1 + exp(beta * x)) / beta, or x where beta * x is above the threshold. No threshold is needed
  to avoid overflow, so by default there is none.
arity: 1
dtypes: [float]
extraArgs:
  - {name: beta, default: 1}
  - {name: threshold, default: .inf}
formula: |
  t = beta * x
  # The exponential magnifies the rounding of t, so that goes in too.
  raised = scaled_exp(2 ** 40, -abs(t), fma(-abs(beta), abs(x), abs(t)))
  e = raised * 2 ** -40
  # A subnormal e has lost bits that a small beta would bring back.
  excess = raised * (2 ** -40 / beta) if e < 2 ** -100 else log1p(e) * (1 / beta)
  x if t > threshold else (x + excess if t > 0 else excess)
reference: x if beta * x > threshold else log1p(exp(beta * x)) / beta
accuracy: {ulp: 4}
gradient:
  x: dz if beta * x > threshold else dz * sigmoid(beta * x)
names: {onnx: Softplus, tensorflow: Softplus}
examples:
  - {x: [0, 1000, -.inf, .inf], expect: [0.6931471805599453, 1000, 0, .inf]}
  - {x: [0, 3], beta: 2, threshold: 5, expect: [0.34657359027997264, 3]}
  - {x: [-95, -720, 21]}
  - {x: [-9500, -72000], beta: 0.01}
