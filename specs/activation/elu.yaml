name: elu
family: transform_strict
opNum: 101
doc: x where it is positive, and alpha * (exp(x) - 1) elsewhere.
arity: 1
dtypes: [float]
extraArgs:
  - {name: alpha, default: 1}
formula: x if x > 0 else alpha * expm1(x)
accuracy: {ulp: 4}
gradient:
  x: dz * elu_derivative(x, alpha) if x != 0 else dz * alpha
names: {onnx: Elu, tensorflow: Elu}
aliases:
  - {family: scalar, opNum: 7, call: "elu(x, alpha=y)"}
examples:
  - {x: [2, -1, -.inf], expect: [2, -0.6321205588285577, -1]}
  - {x: [2, -1], alpha: 2, dtype: float, expect: [2, -1.2642411176571153]}
  - {x: -0.0261}
