# New ops of each kind. Between them they use what the built-in ops may not.
- name: new_elementwise
  family: trial
  opNum: 1
  doc: 'Text stays text: */ "quoted" {{ 6 * 7 }} ??/ \'
  arity: 2
  dtypes: [f16, f32, f64]
  extraArgs: [{name: delta, default: 1, min: 0}]
  formula: |
    gap = abs(x - y)
    0.5 * gap ** 2 if oldlt(gap, delta) else delta * (gap - 0.5 * delta)
  gradient: auto
  aliases:
    - {family: trial, opNum: 2, defaults: {delta: 2}, slots: {delta: 3}}
    - {name: new_swapped, call: "new_elementwise(y, x, delta=0.25)"}
  examples:
    - {x: [0, 5], y: [0.5, 1], expect: [0.125, 3.5]}

- name: new_reduction
  family: trial
  opNum: 3
  arity: 2
  inputs: {x: T, mask: bool}
  dtypes: [i8, f32]
  output: float
  formula: sum((x - mean(x)) ** 2 if mask else 0) / (count(mask) + 1)
  gradient: auto
  examples:
    - {x: [1, 3, 5], mask: [1, 1, 0], expect: 1.3333333}

- name: new_along_axis
  family: trial
  opNum: 4
  arity: 2
  inputs: {x: T, gain: {default: 2}}
  dtypes: [bf16, f32]
  formula: gain * (x - min(x)) + (1 if i == argmax(x) else 0)
  gradient: auto
  examples:
    - {x: [3, 7, 4], expect: [0, 9, 2]}

- name: new_random
  family: trial
  opNum: 5
  arity: 1
  dtypes: [f32, f64]
  formula: x + uniform() - uniform()
  gradient: auto

- name: new_mixed_widths
  family: trial
  opNum: 6
  arity: 1
  dtypes: [u8, i16]
  output: bool
  extraArgs:
    - {name: mode, type: int, default: 0, min: 0, max: 2}
    - {name: flip, type: bool, default: false}
  formula: (x > 3 if mode == 0 else x & 1 == 0 if mode == 1 else x << 2 < convert(mode, T)) != flip
  gradient: zero

- name: new_positions
  family: trial
  opNum: 7
  arity: 1
  dtypes: [u8, f64]
  output: i64
  formula: first(x > 2) * 1000 + last(x > 2) + argmin(x) * n + (1 if all(x > 0) else 0)
  gradient: zero
  examples:
    - {x: [1, 5, 0, 3], expect: 1011}
