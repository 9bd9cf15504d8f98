name: hardshrink
family: transform_strict
opNum: 115
doc: 0 where abs(x) <= lambd, and x elsewhere.
arity: 1
dtypes: [float]
extraArgs:
  - {name: lambd, default: 0.5}
formula: 0 if abs(x) <= lambd else x
gradient: auto
examples:
  - {x: [-1, -0.5, 0.25, 2, .nan], expect: [-1, 0, 0, 2, .nan]}
