name: min_max_scale
family: own_norm
opNum: 100
doc: Maps each row onto the range from 0 to 1.
arity: 1
dtypes: [f32, f64]
formula: |
  low = min(x)
  (x - low) * (1 / (max(x) - low))
gradient: auto
examples:
  - {x: [2, 6, 3], expect: [0, 1, 0.25]}
