name: logsigmoid
family: transform_strict
opNum: 49
doc: log(sigmoid(x)).
arity: 1
dtypes: [float]
formula: -(log1p(exp(-abs(x))) - (x if x < 0 else 0))
reference: -log1p(exp(-x))
accuracy: {ulp: 4}
gradient: {x: dz * sigmoid(-x)}
examples:
  - {x: [0, -1000, 50, -.inf], expect: [-0.6931471805599453, -1000, -1.9287498479639178e-22, -.inf]}
  - {x: [4.16, 95, 720]}
