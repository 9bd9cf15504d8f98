name: scaled_tanh
family: transform_strict
opNum: 2
doc: a * tanh(b * x).
arity: 1
dtypes: [float]
extraArgs:
  - {name: a}
  - {name: b}
formula: |
  t = b * x
  # A subnormal t has lost bits that a large a would bring back.
  a * b * x if abs(t) < 2 ** -100 else a * tanh(t)
reference: a * tanh(b * x)
accuracy: {ulp: 4}
gradient: {x: dz * a * b * tanh_derivative(b * x)}
examples:
  - {x: [0, 2, .inf], a: 2, b: 0.5, expect: [0, 1.5231883119115297, 2]}
