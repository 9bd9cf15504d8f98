name: salt_and_pepper
family: own_random
opNum: 100
doc: Sets a share of the pixels to 0 or 1, half to each.
arity: 1
dtypes: [float]
extraArgs:
  - {name: share, default: 0.1, min: 0, max: 1}
formula: |
  u = uniform()
  x if u >= share else 0 if u < share / 2 else 1
gradient: auto
examples:
  - {x: [0.25, 0.75], share: 0, expect: [0.25, 0.75]}
