name: hardsigmoid
family: transform_strict
opNum: 113
doc: x / 6 + 1 / 2, held between 0 and 1, as in PyTorch. See also `hard_sigmoid`.
arity: 1
dtypes: [float]
formula: (minimum(maximum(x, -3), 3) + 3) * (1 / 6)
accuracy: {ulp: 4}
gradient: {x: dz / 6 if -3 < x < 3 else 0}
examples:
  - {x: [-4, 0, 1.5, 4], expect: [0, 0.5, 0.75, 1]}
