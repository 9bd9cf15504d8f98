name: nan_to_num
family: transform_strict
opNum: 110
doc: >-
  x with NaN and each infinity replaced: by default with 0 and the dtype's finite limits.
arity: 1
dtypes: [float]
extraArgs:
  - {name: nan, default: 0}
  - {name: posinf, default: dtype_max}
  - {name: neginf, default: dtype_min}
formula: nan if x != x else posinf if x == inf else neginf if x == -inf else x
gradient: auto
examples:
  - {x: [2, .nan, .inf, -.inf], dtype: f16, expect: [2, 0, 65504, -65504]}
  - {x: [2, .nan, .inf, -.inf], nan: 1, posinf: 9, neginf: -9, expect: [2, 1, 9, -9]}
