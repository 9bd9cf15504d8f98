name: quantize_i8
family: own_convert
opNum: 100
doc: The nearest multiple of scale, counted from zero_point, and saturated to i8.
arity: 1
dtypes: [float]
output: i8
extraArgs:
  - {name: scale, default: 1}
  - {name: zero_point, default: 0}
formula: convert(rint(x / scale) + zero_point, i8)
gradient: zero
examples:
  - {x: [0.25, -1, 500], scale: 0.5, zero_point: 3, expect: [3, 1, 127]}
