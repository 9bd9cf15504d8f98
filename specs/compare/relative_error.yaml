name: relative_error
family: pairwise
opNum: 24
doc: abs(x - y) / (abs(x) + abs(y)), or 0 where both are 0.
arity: 2
dtypes: [float]
formula: |
  # Where the sum overflows, everything is halved.
  scale = 0.5 if abs(x) + abs(y) == inf else 1
  size = abs(x) * scale + abs(y) * scale
  0 if size == 0 else abs(x * scale - y * scale) / size
accuracy: {ulp: 4}
gradient:
  x: 0 if x == y or (x > 0) != (y > 0) or x == 0 else dz * copysign(2 * scale * scale, x - y) * (abs(y) / size) / size
  y: 0 if x == y or (x > 0) != (y > 0) or y == 0 else dz * copysign(2 * scale * scale, y - x) * (abs(x) / size) / size
aliases:
  - {name: RelativeError}
examples:
  - {x: [3, 0, 1], y: [1, 0, -7], expect: [0.5, 0, 1]}
