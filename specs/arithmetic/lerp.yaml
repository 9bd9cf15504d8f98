name: lerp
family: ternary
opNum: 103
doc: start + weight * (end - start), which is exactly `start` at a weight of 0 and `end` at 1.
arity: 3
inputs: [start, end, weight]
dtypes: [float]
formula: |
  from_start = abs(weight) < 0.5
  step = weight if from_start else weight - 1
  gap = end - start
  # Where the gap overflows, everything is halved.
  wide = abs(gap) == inf
  scale = 0.5 if wide else 1
  part = fma(step, end * scale - start * scale, (start if from_start else end) * scale)
  part + part if wide else part
gradient:
  start: dz * (1 - weight)
  end: dz * weight
  weight: dz * (end - start)
examples:
  - {start: 2, end: 10, weight: [0, 0.25, 0.75, 1, 2], expect: [2, 4, 8, 10, 18]}
  - {start: -1.5e308, end: 1.5e308, weight: [0.5, 1], dtype: f64, expect: [0, 1.5e308]}
