name: lgamma
family: transform_strict
opNum: 108
doc: The logarithm of the absolute value of the gamma function.
arity: 1
dtypes: [float]
formula: lgamma(x)
# For x < 0 it crosses 0 between poles, where two large terms cancel.
accuracy: {ulp: 8, abs: {f64: 2.9e-14, any: 1.6e-5}}
gradient: auto
names: {tensorflow: Lgamma}
examples:
  - {x: [1, 5, 0.5, 0, -2], expect: [0, 3.1780538303479458, 0.5723649429247001, .inf, .inf]}
  - {x: [4.06434393, -2.4570247, -7.5]}
