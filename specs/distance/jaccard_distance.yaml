name: jaccard_distance
family: reduce3
opNum: 6
doc: 1 - sum(minimum(x, y)) / sum(maximum(x, y)), for values that are not negative; 0 for equal vectors.
arity: 2
dtypes: [i8, u8, float]
output: float
formula:
  float: |
    # The sums' difference is summed directly, so that nothing cancels.
    apart = sum(abs(x - y))
    union = sum(maximum(x, y))
    redo = rarely(not apart + abs(union) < inf)
    a = x * 2 ** -64
    b = y * 2 ** -64
    sum(abs(a - b)) / sum(maximum(a, b)) if redo else 0 if apart == 0 else apart / union
  int: |
    apart = convert(manhattan(x, y), f64)
    0 if apart == 0 else apart / convert(sum(maximum(x, y)), f64)
gradient:
  x: |
    # The shared part is 1 - z, which would cancel.
    shared = sum(minimum(x, y)) / union
    0 if apart == 0 else dz / union * (shared if x > y else -1 if x < y else -z / 2)
  y: |
    shared = sum(minimum(x, y)) / union
    0 if apart == 0 else dz / union * (shared if y > x else -1 if y < x else -z / 2)
aliases:
  - {name: jaccarddistance}
examples:
  - {x: [1, 0, 3], y: [0, 0, 3], expect: 0.25}
  - {x: [0, 0], y: [0, 0], expect: 0}
