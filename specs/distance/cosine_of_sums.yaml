name: cosine_of_sums
family: support
opNum: 101
doc: >-
  xy / sqrt(xx * yy), kept within [-1, 1]: the cosine of two vectors from their dot product and
  squared norms. 0 if either norm is 0.
arity: 3
inputs: [xy, xx, yy]
dtypes: [f32, f64]
formula: |
  # Equal norms skip the roots, so that a vector's cosine with itself is exactly 1.
  lengths = xx if xx == yy else sqrt(xx) * sqrt(yy)
  0 if xx == 0 or yy == 0 else minimum(maximum(xy / lengths, -1), 1)
gradient: auto
examples:
  - {xy: [2, 3, 1], xx: [2, 4, 0], yy: [2, 9, 1], expect: [1, 0.5, 0]}
