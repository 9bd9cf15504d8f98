name: logsumexp
family: reduce_float
opNum: 101
doc: log(sum(exp(x))), without overflow. -inf for no elements.
arity: 1
dtypes: [float]
formula: |
  top = max(x) if n > 0 else 0
  shift = top if abs(top) < inf else 0
  below = x - shift
  # The greatest term, which is 1, stays out of the sum, so that it does not swamp the rest.
  log1p(sum(0 if below == 0 else exp(below)) + (count(below == 0) - 1)) + shift
gradient: {x: dz * softmax(x)}
names: {onnx: ReduceLogSumExp}
examples:
  - {x: [1000, 1000], expect: 1000.693147}
  - {x: [-.inf, -.inf], expect: -.inf}
  - {x: [1, .inf], expect: .inf}
  - {x: [], expect: -.inf}
  - {x: [0, -40, -40], dtype: [f32, f64], expect: 8.4967e-18}
