name: layer_norm
family: along_axis
opNum: 102
doc: (x - mean) / sqrt(variance + eps) * weight + bias, where the variance does not overflow.
arity: 3
inputs: {x: T, weight: {default: 1}, bias: {default: 0}}
dtypes: [float]
extraArgs:
  - {name: eps, default: 1e-5, min: 0}
formula: |
  centre = mean(x)
  variance = sum((x - centre) ** 2) / n + eps
  k = squares_scale(variance)
  centred = x * k - centre * k
  scaled = sum(centred ** 2) / n + eps * k * k if rarely(k != 1) else variance
  inverse = 1 / sqrt(scaled)
  standard = centred * inverse
  # Fused, as the product alone may overflow.
  fma(standard, weight, bias)
gradient:
  x: |
    g = dz * weight
    # Unscaled, so that it is summed in the same pass as the variance.
    plain = sum(g * (x - centre))
    along = sum(g * standard) if rarely(k != 1 or not abs(plain) < inf) else plain * inverse
    (g - sum(g) / n - standard * (along / n)) * (inverse * k)
  weight: dz * standard
  bias: dz
names: {onnx: LayerNormalization}
examples:
  - {x: [1, 3], eps: 0, expect: [-1, 1]}
  - {x: [1, 3], weight: [2, 3], bias: 1, eps: 3, expect: [0, 2.5]}
  - {x: [1e200, 3e200], dtype: f64, expect: [-1.00000000000001, 1.00000000000001]}
