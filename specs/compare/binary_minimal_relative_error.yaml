name: binary_minimal_relative_error
family: pairwise
opNum: 26
doc: >-
  1 where the `relative_error` of x and y is above one threshold and abs(x - y) is not below the
  other, and 0 elsewhere.
arity: 2
dtypes: [float]
extraArgs:
  - {name: threshold_relative, default: 0}
  - {name: threshold_absolute, default: 0}
formula: |
  far = relative_error(x, y) > threshold_relative
  1 if far and not abs(x - y) < threshold_absolute else 0
gradient: zero
aliases:
  - {name: BinaryMinimalRelativeError}
examples:
  - x: [3, 0.75, 10]
    y: [1, 0.25, 8]
    threshold_relative: 0.25
    threshold_absolute: 1
    expect: [1, 0, 0]
