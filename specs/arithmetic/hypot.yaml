name: hypot
family: pairwise
opNum: 102
doc: >-
  sqrt(x^2 + y^2), without overflow or underflow on the way. Infinite if either input is, even
  beside NaN.
arity: 2
dtypes: [float]
formula: hypot(x, y)
accuracy: {ulp: 2}
gradient: auto
examples:
  - {x: [3, .inf], y: [-4, .nan], expect: [5, .inf]}
  - {x: [3e200, 3e-200], y: [4e200, 4e-200], expect: [5e200, 5e-200]}
