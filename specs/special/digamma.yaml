name: digamma
family: transform_strict
opNum: 109
doc: The derivative of `lgamma`.
arity: 1
dtypes: [float]
formula: digamma(x)
# For x < 0 it crosses 0 between poles, where two large terms cancel.
accuracy: {ulp: 8, abs: {f64: 2.9e-14, any: 1.6e-5}}
gradient: none
names: {tensorflow: Digamma}
examples:
  - x: [1, 0.5, 0.0, -2]
    dtype: float
    expect: [-0.5772156649015329, -1.9635100260214235, -.inf, .nan]
  - {x: [1.4616321, -0.504083, -7.5]}
