name: rectified_tanh
family: transform_strict
opNum: 38
doc: tanh(x) where x is positive or NaN, and 0 elsewhere.
arity: 1
dtypes: [float]
formula: 0 if x <= 0 else tanh(x)
accuracy: {ulp: 2}
gradient: auto
examples:
  - {x: [-1, 1], expect: [0, 0.7615941559557649]}
