name: digamma
family: transform_strict
opNum: 109
doc: The derivative of `lgamma`.
arity: 1
dtypes: [float]
formula: digamma(x)
# For x < 0 it crosses 0 between poles, where two large terms cancel.
accuracy: {ulp: 8, abs: {f64: 2.9e-14, any: 1.6e-5}}
gradient:
  x: |
    # The trigamma function: reflected to w >= 0.5, moved up by 10, and then by its series.
    w = 1 - x if x < 0.5 else x
    r = 1 / (w + 10)
    s = r * r
    series = fma(s, fma(s, fma(s, -3617 / 510, 7 / 6), -691 / 2730), 5 / 66)
    series = fma(s, fma(s, fma(s, fma(s, series, -1 / 30), 1 / 42), -1 / 30), 1 / 6)
    total = fma(s, fma(r, series, 0.5), r)
    total = total + (1 / (w + 9) ** 2 + 1 / (w + 8) ** 2 + 1 / (w + 7) ** 2 + 1 / (w + 6) ** 2)
    total = total + (1 / (w + 5) ** 2 + 1 / (w + 4) ** 2 + 1 / (w + 3) ** 2 + 1 / (w + 2) ** 2)
    total = total + 1 / (w + 1) ** 2 + 1 / w ** 2
    dz * ((pi / sin(pi * (x - rint(x)))) ** 2 - total if x < 0.5 else total)
names: {tensorflow: Digamma}
examples:
  - x: [1, 0.5, 0.0, -2]
    dtype: float
    expect: [-0.5772156649015329, -1.9635100260214235, -.inf, .nan]
  - {x: [1.4616321, -0.504083, -7.5]}
