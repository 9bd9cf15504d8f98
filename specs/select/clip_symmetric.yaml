name: clip_symmetric
family: scalar
opNum: 42
doc: x held between -y and y.
arity: 2
dtypes: [float]
formula: y if x > y else -y if x < -y else x
gradient: auto
aliases:
  - {name: lstm_clip}
examples:
  - {x: [-5, 1, 5, .nan], y: 2, expect: [-2, 1, 2, .nan]}
