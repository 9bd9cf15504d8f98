name: igamma
family: pairwise
opNum: 39
doc: The regularised lower incomplete gamma function P(a, x), as SciPy's `gammainc`.
arity: 2
inputs: [a, x]
dtypes: [float]
formula: igamma(a, x)
accuracy: {ulp: {f64: 16, any: 1}}
gradient:
  x: dz * gamma_density(a, x)
waive:
  gradient-input-missing: The derivative in a has no closed form, and no primitive computes it.
names: {tensorflow: Igamma}
aliases:
  - {family: scalar, opNum: 47}
  - {family: broadcast, opNum: 32}
examples:
  - {a: [1, 2, 3, -1], x: [1, 1, 0, 1], expect: [0.6321205588285577, 0.26424111765711533, 0, .nan]}
  - {a: [4.5, 5.5, 5.99, 200], x: [4, 6, 5.5, 190]}
