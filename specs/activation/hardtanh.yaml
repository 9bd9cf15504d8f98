name: hardtanh
family: transform_strict
opNum: 33
doc: x held between `min_val` and `max_val`.
arity: 1
dtypes: [float]
extraArgs:
  - {name: min_val, default: -1}
  - {name: max_val, default: 1}
formula: minimum(maximum(x, min_val), max_val)
gradient: {x: dz if min_val < x < max_val else 0}
examples:
  - {x: [-2, 0.5, 2, .nan], expect: [-1, 0.5, 1, .nan]}
  - {x: [-3, 5], min_val: -2, max_val: 4, expect: [-2, 4]}
