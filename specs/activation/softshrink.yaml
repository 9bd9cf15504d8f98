name: softshrink
family: transform_strict
opNum: 116
doc: x moved toward 0 by lambd, and no further than 0.
arity: 1
dtypes: [float]
extraArgs:
  - {name: lambd, default: 0.5, min: 0}
formula: 0 if abs(x) <= lambd else x - copysign(lambd, x)
gradient: auto
examples:
  - {x: [-1, -0.5, 0.25, 2, .nan], expect: [-0.5, 0, 0, 1.5, .nan]}
