name: quick_gelu
family: transform_strict
opNum: 53
doc: The sigmoid approximation of `gelu`, x * sigmoid(1.702 * x).
arity: 1
dtypes: [float]
formula: |
  t = -1.702 * x
  # The exponential magnifies the rounding of t, so that goes in too.
  low = fma(low_part(-1.702), x, fma(-1.702, x, -t))
  # Scaling both sides keeps exp(t) finite for as long as the result is not 0.
  scale = 2 ** -64 if x < -1 else 1
  maximum(x, -1000) * scale / (scaled_exp(scale, t, low) + scale)
reference: -0.0 if x == -inf else x * sigmoid(1.702 * x)
accuracy: {ulp: 4}
gradient: {x: dz * quick_gelu_derivative(x)}
names: {nd4j: gelu}
examples:
  - {x: [0, 1, -.inf, .inf], expect: [0, 0.8457957659328212, -0.0, .inf]}
  - {x: [-9.8, -53, -60, -419, -435]}
