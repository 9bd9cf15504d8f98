name: rms_norm
family: along_axis
opNum: 103
doc: x / sqrt(mean(x ** 2) + eps) * weight + bias, where the mean square does not overflow.
arity: 3
inputs: {x: T, weight: {default: 1}, bias: {default: -0.0}}
dtypes: [float]
extraArgs:
  - {name: eps, default: 1e-5, min: 0}
formula: |
  power = sum(x * x) / n + eps
  k = squares_scale(power)
  scaled = sum((x * k) ** 2) / n + eps * k * k if rarely(k != 1) else power
  inverse = 1 / sqrt(scaled)
  unit = x * k * inverse
  unit * weight + bias
gradient:
  x: |
    g = dz * weight
    # Unscaled, so that it is summed in the same pass as the squares.
    plain = sum(g * x)
    along = sum(g * unit) if rarely(k != 1 or not abs(plain) < inf) else plain * inverse
    (g - unit * (along / n)) * (inverse * k)
  weight: dz * unit
  bias: dz
names: {onnx: RMSNormalization}
examples:
  - {x: [2, -2], weight: [1, 3], eps: 0, expect: [1, -3]}
  - {x: [1e200, -1e200], dtype: f64, expect: [1.00000000000001, -1.00000000000001]}
