name: set_range
family: transform_strict
opNum: 25
doc: >-
  x where it lies between `min` and `max`. Elsewhere floor(sigmoid(x)) if those are 0 and 1, and
  otherwise floor(x * (max - min)) + min.
arity: 1
dtypes: [float]
extraArgs:
  - {name: min}
  - {name: max}
formula: |
  # Exactly, sigmoid is below 1 for any finite x. ND4J's is rounded, and reaches 1 here.
  saturated = 1 if 1 + exp(-x) == 1 else 0 if x == x else x
  outside = saturated if min == 0 and max == 1 else floor(x * (max - min)) + min
  x if min <= x <= max else outside
gradient: auto
aliases:
  - {name: setrange}
examples:
  - {x: [0.5, -3, 3, 50], min: 0, max: 1, expect: [0.5, 0, 0, 1]}
  - {x: [2, 4.25], min: 1, max: 3, expect: [2, 9]}
