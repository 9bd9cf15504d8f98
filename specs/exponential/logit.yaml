name: logit
family: transform_strict
opNum: 106
doc: >-
  log(x / (1 - x)), the inverse of `sigmoid`. Given `eps`, x is first held between eps and 1 - eps.
arity: 1
dtypes: [float]
extraArgs:
  - {name: eps, default: -.inf, max: 0.5}
formula: |
  # The distance to the nearer end is exact, and adding 0 makes a zero positive.
  near = maximum(1 - x if x > 0.5 else x, eps) + 0
  # Raised where its reciprocal could overflow.
  tiny = abs(near) < 2 ** -124
  size = log1p(fma(-2, near, 1) / (near * 2 ** 60 if tiny else near))
  copysign(size + 60 * log(2) if tiny else size, 1 if x >= 0.5 else -1)
reference: |
  held = minimum(maximum(x, eps), 1 - eps)
  -inf if held == 0 else log(held / (1 - held))
accuracy: {ulp: 4}
gradient:
  x: 0 if x < eps or 1 - x < eps else dz / (x * (1 - x))
examples:
  - {x: [0.5, 0.75, 0, 1, 2], expect: [0, 1.0986122886681098, -.inf, .inf, .nan]}
  - {x: [0, 2], eps: 0.25, dtype: float, expect: [-1.0986122886681098, 1.0986122886681098]}
  - {x: [0.4999, 0.50001, 0.2499]}
