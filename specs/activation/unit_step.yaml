name: unit_step
family: scalar
opNum: 41
doc: 1 where x is above the cutoff y, and 0 elsewhere, in the inputs' dtype.
arity: 2
dtypes: [int, float]
formula: x > y
gradient: zero
names: {nd4j: step}
aliases:
  - {family: scalar, opNum: 49}
examples:
  - {x: [1, 2, 3], y: 2, expect: [0, 0, 1]}
