name: pow_derivative
family: pairwise
opNum: 31
doc: >-
  The derivative of `pow` in x: y * x^(y - 1), or 0 where y is 0.
arity: 2
dtypes: [float]
formula: |
  # Where y - 1 would round, the power would magnify that, so x is divided out instead.
  less = y - 1
  ordinary = 0 < abs(x) < inf and abs(y) < inf
  divides = ordinary and (less + 1 != y or abs(y) >= 2 ** 24)
  exponent = y if divides else less
  # At zero and infinity the sign comes from the parity of y, which y - 1 may have lost.
  edge = x == 0 or abs(x) == inf
  size = (abs(x) if edge else x) ** exponent
  power = copysign(size, x) if edge and y - 2 * rint(y / 2) == 0 else size
  # A power that is out of range goes in as two halves, since y may bring it back.
  split = ordinary and (abs(power) < dtype_tiny or abs(power) == inf)
  half = abs(x) ** (exponent / 2) if split else 1
  part = y * (copysign(half, power) if split else power)
  0 if y == 0 else (part / x if divides else part) * half
reference: 0 if y == 0 else y * x ** (y - 1)
accuracy: {ulp: 4}
gradient:
  x: 0 if y == 0 or y == 1 else dz * (y - 1) * (z / x if x != 0 else y * x ** (y - 2))
  y: 0 if x == 0 and y > 1 else dz * (z / y if y != 0 else 1 / x) * fma(y, log(x), 1)
aliases:
  - {family: scalar, opNum: 32, names: {nd4j: _powderivative}}
  - {family: broadcast, opNum: 34}
examples:
  - {x: [2, 4, 0, 0], y: [3, 0.5, 0, 1], expect: [12, 0.25, 0, 1]}
  - {x: [0.5, 0.5, 1e30], y: [135.5, 1030.5, 0.1]}
