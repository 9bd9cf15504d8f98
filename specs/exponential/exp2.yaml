name: exp2
family: transform_strict
opNum: 103
doc: 2 to the power x.
arity: 1
dtypes: [float]
formula: exp2(x)
accuracy: {ulp: 1}
gradient: auto
examples:
  - {x: [3, -2, 0.5, -.inf], expect: [8, 0.25, 1.4142135623730951, 0]}
  - {x: [127.99, -149.5, 1023.99, -1074.5]}
