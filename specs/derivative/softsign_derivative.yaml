name: softsign_derivative
family: transform_strict
opNum: 7
doc: The derivative of `softsign`, 1 / (1 + abs(x))^2.
arity: 1
dtypes: [float]
formula: |
  # Dividing twice rounds less than squaring, and cannot overflow.
  d = 1 + abs(x)
  1 / d / d
accuracy: {ulp: 4}
gradient: auto
aliases:
  - {name: softsignderivative}
examples:
  - {x: [0, 1, -3, .inf], expect: [1, 0.25, 0.0625, 0]}
