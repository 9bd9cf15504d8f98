name: cosine_similarity
family: reduce3
opNum: 2
doc: The cosine of the angle between two vectors, in [-1, 1]; 0 if either is zero.
arity: 2
dtypes: [i8, u8, float]
output: float
formula:
  float: |
    kx = squares_scale(sum(x * x))
    ky = squares_scale(sum(y * y))
    # The product is tested too, so that it is summed in the same pass as the squares.
    redo = rarely(kx != 1 or ky != 1 or abs(sum(x * y)) == inf)
    xx = sum((x * kx) ** 2) if redo else sum(x * x)
    yy = sum((y * ky) ** 2) if redo else sum(y * y)
    xy = sum((x * kx) * (y * ky)) if redo else sum(x * y)
    cosine_of_sums(xy, xx, yy)
  int: |
    a = widen(x)
    b = widen(y)
    cosine_of_sums(convert(sum(a * b), f64), convert(sum(a * a), f64), convert(sum(b * b), f64))
reference:
  float: 0 if all(x == 0) or all(y == 0) else sum(x * y) / sqrt(sum(x * x) * sum(y * y))
gradient:
  x: |
    scale = 0 if xx == 0 or yy == 0 else dz * kx / (sqrt(xx) * sqrt(yy))
    y * ky * scale - x * kx * (0 if xx == 0 else scale * (xy / xx))
  y: |
    scale = 0 if xx == 0 or yy == 0 else dz * ky / (sqrt(xx) * sqrt(yy))
    x * kx * scale - y * ky * (0 if yy == 0 else scale * (xy / yy))
aliases:
  - {name: cosinesimilarity}
examples:
  - {x: [3, 4], y: [4, 3], expect: 0.96}
  - {x: [0, 0], y: [4, 3], expect: 0}
  - {x: [3e200, 4e200], y: [4e-200, 3e-200], dtype: f64, expect: 0.96}
