name: hard_sigmoid
family: transform_strict
opNum: 36
doc: alpha * x + beta, held between 0 and 1, as in ONNX and ND4J. See also `hardsigmoid`.
arity: 1
dtypes: [float]
extraArgs:
  - {name: alpha, default: 0.2}
  - {name: beta, default: 0.5}
formula: |
  line = fma(alpha, x, beta)
  0 if line <= 0 else minimum(line, 1)
gradient: {x: dz * alpha if 0 < z < 1 else 0}
names: {onnx: HardSigmoid}
examples:
  - {x: [-3, 0, 1.25, 3], dtype: float, expect: [0, 0.5, 0.75, 1]}
  - {x: 1, alpha: 0.5, beta: 0.25, expect: 0.75}
