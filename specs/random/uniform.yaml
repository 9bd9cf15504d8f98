name: uniform
family: random
opNum: 0
doc: Uniform in [low, high), in every dtype. If no value of the dtype lies there, the nearest to low.
arity: 0
dtypes: [float]
extraArgs:
  - {name: low, default: 0}
  - {name: high, default: 1}
requires: [-dtype_max <= low <= high <= dtype_max]
formula: |
  # The least and the greatest stored values that are in range.
  near_low = convert(convert(low, stored), T)
  near_high = convert(convert(high, stored), T)
  least = near_low if near_low >= low else nextafter(near_low, inf)
  most = near_high if near_high < high else nextafter(near_high, -inf)
  empty = most < least
  # A span that would overflow is halved.
  half = 1 if high - low < inf else 0.5
  value = (low * half + uniform() * (high * half - low * half)) * (1 / half)
  bottom = near_low if empty else least
  top = near_low if empty else most
  raised = bottom if bottom > value else value
  top if top < raised else raised
gradient: none
names: {onnx: RandomUniform, tensorflow: RandomUniform}
aliases:
  - {name: distribution_uniform}
examples:
  - {low: 2, high: 2, expect: [2, 2]}
  # Philox's first published answer starts 0x6627e8d5.
  - {seed: 0, dtype: [f32, f64], expect: [0.9095, 0.39904]}
