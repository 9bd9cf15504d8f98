name: logaddexp
family: pairwise
opNum: 103
doc: log(exp(x) + exp(y)), without overflow.
arity: 2
dtypes: [float]
formula: |
  high = x if x > y else y
  low = y if x > y else x
  gap = low - high
  # The exponential magnifies the rounding of the gap, which counts where `high` is near 0.
  lost = (low - gap) - high if abs(high) < abs(low) else 0
  high + log1p(1 if x == y else scaled_exp(1, gap, lost))
reference: maximum(x, y) + (log(2) if x == y else log1p(exp(-abs(x - y))))
# It crosses 0 where the exponentials sum to 1.
accuracy: {ulp: 4, abs: {f64: 2.3e-16, any: 1.2e-7}}
gradient:
  x: dz * (0.5 if x == y else sigmoid(x - y))
  y: dz * (0.5 if x == y else sigmoid(y - x))
examples:
  - x: [0, 1000, 1]
    y: [0, 1000, 2]
    expect: [0.6931471805599453, 1000.6931471805599, 2.313261687518223]
  - {x: [-.inf, .inf, -.inf, .nan], y: [-.inf, .inf, 3, .inf], expect: [-.inf, .inf, 3, .nan]}
