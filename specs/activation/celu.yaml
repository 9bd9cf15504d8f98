name: celu
family: transform_strict
opNum: 112
doc: x where it is positive, and alpha * (exp(x / alpha) - 1) elsewhere.
arity: 1
dtypes: [float]
extraArgs:
  - {name: alpha, default: 1, min: 0}
formula: |
  t = x / alpha
  # Near 0 the result is x, whose bits a subnormal t would lose.
  x if x > 0 or t > -(2 ** -60) else alpha * expm1(t)
reference: x if x > 0 else alpha * expm1(x / alpha)
accuracy: {ulp: 4}
gradient: {x: dz if x > 0 else dz * exp(x / alpha)}
names: {onnx: Celu}
examples:
  - {x: [3, -2, -.inf], alpha: 2, expect: [3, -1.2642411176571153, -2]}
