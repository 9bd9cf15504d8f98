name: logsumexp
family: reduce_float
opNum: 101
doc: log(sum(exp(x))), without overflow. -inf for no elements.
arity: 1
dtypes: [float]
formula: |
  top = max(x) if n > 0 else 0
  shift = top if abs(top) < inf else 0
  log(sum(exp(x - shift))) + shift
gradient: {x: dz * softmax(x)}
names: {onnx: ReduceLogSumExp}
examples:
  - {x: [1000, 1000], expect: 1000.693147}
  - {x: [-.inf, -.inf], expect: -.inf}
  - {x: [1, .inf], expect: .inf}
  - {x: [], expect: -.inf}
