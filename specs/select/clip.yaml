name: clip
family: ternary
opNum: 100
doc: >-
  x held between `min` and `max`; NaN if any of the three is. Where min is above max, the result is
  max.
arity: 3
inputs: {x: T, min: {default: -.inf}, max: {default: .inf}}
dtypes: [int, float]
formula: minimum(maximum(x, min), max)
gradient:
  x: dz if min < x < max else dz / 2 if min <= x <= max and min < max else 0
  min: dz if x < min < max else dz / 2 if x == min < max else 0
  max: dz if x > max or max <= min else dz / 2 if min < x == max else 0
names: {onnx: Clip, tensorflow: ClipByValue}
aliases:
  - {name: clamp}
  - name: clip_by_value
    family: transform_same
    opNum: 19
    call: clip(x, min, max)
    extraArgs: [{name: min}, {name: max}]
  - {family: scalar, opNum: 40, call: "clip(x, y, 6)", names: {nd4j: relu6}}
examples:
  - {x: [0, 3, 9], min: 2, max: 5, expect: [2, 3, 5]}
  - {x: [0, 9], max: 5, expect: [0, 5]}
  - {x: [1], min: 4, max: 2, expect: [2]}
  - {x: [.nan, 1, 1], min: [0, .nan, 0], max: [2, 2, .nan], expect: [.nan, .nan, .nan]}
