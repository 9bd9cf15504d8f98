name: binary_relative_error
family: pairwise
opNum: 25
doc: 1 where the `relative_error` of x and y is above the threshold, and 0 elsewhere.
arity: 2
dtypes: [float]
extraArgs:
  - {name: threshold, default: 0}
formula: 1 if relative_error(x, y) > threshold else 0
gradient: zero
aliases:
  - {name: BinaryRelativeError}
examples:
  - {x: [3, 5, 0], y: [1, 3, 0], threshold: 0.375, expect: [1, 0, 0]}
