name: stabilize
family: transform_strict
opNum: 19
doc: x, held so that abs(k * x) is at most 3.79297773665.
arity: 1
dtypes: [float]
extraArgs:
  - {name: k}
formula: |
  cutoff = 3.79297773665
  cutoff / k if k * x > cutoff else -cutoff / k if k * x < -cutoff else x
gradient: auto
examples:
  - {x: [1, 5, -5], k: 2, expect: [1, 1.896488868325, -1.896488868325]}
