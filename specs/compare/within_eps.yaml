name: within_eps
family: pairwise_bool
opNum: 3
doc: True where abs(x - y) <= eps.
arity: 2
dtypes: [int, float]
output: bool
extraArgs:
  - {name: eps, type: float, default: 1e-5, min: 0}
formula:
  float: abs(x - y) <= eps
  int: |
    gap = convert(maximum(x, y), unsigned) - convert(minimum(x, y), unsigned)
    # As wide as the gap, so that the lanes stay narrow.
    reach = convert(convert(minimum(convert(eps, u64), 2 ** dtype_bits - 1), T), unsigned)
    gap <= reach
gradient: zero
aliases:
  - {name: eps}
  - {name: eps_scalar, family: scalar_bool, opNum: 3}
  - {family: broadcast_bool, opNum: 3}
examples:
  - {x: [1, 5, 9], y: [3, 2, 9], eps: 2.5, expect: [true, false, true]}
  - {x: [0, 0], y: [1e-8, 1e-6], eps: 1e-7, expect: [true, false]}
  - {x: -128, y: 127, eps: 254, expect: false}
