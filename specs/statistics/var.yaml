name: var
family: summary_stats
opNum: 100
doc: >-
  The variance: the sum of the squared distances from the mean, over n - correction. Integers give
  f64. NaN if n is not above the correction.
arity: 1
dtypes: [i8, i32, i64, u8, float]
output: float
extraArgs:
  - {name: correction, type: float, default: 0, min: 0}
formula:
  float: |
    centre = mean(x)
    squares = sum((x - centre) ** 2)
    freedom = n - correction if n > correction else nan
    k = minimum(squares_scale(squares), 1)
    sum((x * k - centre * k) ** 2) / freedom / k / k if rarely(k != 1) else squares / freedom
  int: |
    # From the least, so that 64-bit integers that lie close together lose no bits.
    above = convert(convert(x, unsigned) - convert(min(x), unsigned), f64)
    sum((above - sum(above) / n) ** 2) / (n - correction if n > correction else nan) if n > 0 else nan
reference:
  float: sum((x - sum(x) / n) ** 2) / (n - correction if n > correction else nan)
gradient:
  x: (x / 2 - centre / 2) * (4 * dz / freedom)
aliases:
  - {family: summary_stats, opNum: 0, defaults: {correction: 1}}
examples:
  - {x: [1, 2, 3, 6], expect: 3.5}
  - {x: [1, 2, 3, 4, 5], correction: 1, expect: 2.5}
  - {x: [100000001, 100000003], expect: 1}
  - {x: [4611686018427387905, 4611686018427387907], dtype: i64, expect: 1}
  - {x: [1e154, -1e154, 1e154, -1e154], dtype: f64, expect: 1.000000000000001e308}
