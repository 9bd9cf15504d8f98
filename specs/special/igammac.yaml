name: igammac
family: pairwise
opNum: 40
doc: The regularised upper incomplete gamma function Q(a, x), as SciPy's `gammaincc`.
arity: 2
inputs: [a, x]
dtypes: [float]
formula: igammac(a, x)
accuracy: {ulp: {f64: 16, any: 1}}
gradient:
  x: -dz * gamma_density(a, x)
waive:
  gradient-input-missing: The derivative in a has no closed form, and no primitive computes it.
names: {tensorflow: Igammac}
aliases:
  - {family: scalar, opNum: 48}
  - {family: broadcast, opNum: 33}
examples:
  - a: [1, 2, 3, 1]
    x: [1, 1, 0, 50]
    expect: [0.36787944117144233, 0.7357588823428847, 1, 1.9287498479639178e-22]
  - {a: [4.5, 5.5, 5.99, 200], x: [4, 6, 5.5, 190]}
