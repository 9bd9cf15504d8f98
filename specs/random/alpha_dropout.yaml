name: alpha_dropout
family: random
opNum: 108
doc: The dropout that goes with `selu`, which keeps a mean of 0 and a variance of 1.
arity: 1
dtypes: [float]
extraArgs:
  - {name: keep, min: 0, max: 1}
formula: |
  dropped = -1.0507009873554805 * 1.6732632423543772
  a = 0 if keep == 0 else 1 / sqrt(keep * (1 + dropped ** 2 * (1 - keep)))
  affine_dropout(x, keep, a, -a * dropped * (1 - keep), dropped)
gradient: auto
examples:
  - {x: [5, 2], keep: 1, expect: [5, 2]}
  - {x: [.inf], keep: 0, expect: [0]}
