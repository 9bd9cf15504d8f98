name: std
family: summary_stats
opNum: 101
doc: The standard deviation, which is the square root of `var` but does not overflow or underflow with it.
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
    k = squares_scale(squares)
    # Shrink before subtracting, which could overflow, but enlarge after.
    down = minimum(k, 1)
    scaled = sum(((x * down - centre * down) * maximum(k, 1)) ** 2)
    sqrt((scaled if rarely(k != 1) else squares) / freedom) / k
  int: sqrt(var(x, correction))
reference:
  float: sqrt(var(x, correction))
gradient:
  x: 0 if z == 0 else (x / 2 - centre / 2) / z * (2 * dz / freedom)
aliases:
  - {family: summary_stats, opNum: 1, defaults: {correction: 1}}
examples:
  - {x: [2, 4, 4, 4, 5, 5, 7, 9], expect: 2}
  - {x: [1e200, -1e200], dtype: f64, expect: 1e200}
  - {x: [1e-200, -1e-200], dtype: f64, expect: 1e-200}
