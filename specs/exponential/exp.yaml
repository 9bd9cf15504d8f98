name: exp
family: transform_strict
opNum: 23
doc: e to the power x.
arity: 1
dtypes: [float]
formula: exp(x)
accuracy: {ulp: 1}
gradient: auto
names: {onnx: Exp, tensorflow: Exp}
examples:
  - {x: [0, 1, -.inf, .inf], expect: [1, 2.718281828459045, 0, .inf]}
  - {x: [-87.407, -708.84, 88.72, 709.78, -103.9, -745.1]}
