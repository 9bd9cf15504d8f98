# Ops that fill the runtime's buffers further than any built-in op does.
- name: many_sums
  family: extreme
  opNum: 1
  doc: More totals than one fold can have.
  arity: 1
  dtypes: [f64]
  formula: >-
    sum(x) + sum(x * x) + sum(abs(x)) + sum(x + 1) + sum(x + 2) + sum(x + 3) + sum(x + 4) + sum(x + 5)
  gradient: none

- name: wide_map
  family: extreme
  opNum: 2
  doc: Four wide inputs, an index and draws, which all pass through tiles.
  arity: 4
  dtypes: [f64]
  formula: x * y * uniform() + v * w * uniform() + i * uniform() + uniform()
  gradient: auto

- name: kept_from_bytes
  family: extreme
  opNum: 3
  doc: Kept values that are far wider than the input.
  arity: 1
  dtypes: [u8]
  output: f64
  formula: |
    gap = convert(max(x) - x, f64)
    a = exp(-gap)
    b = log1p(gap)
    c = expm1(gap / 64)
    d = log1p(gap / 2)
    a / sum(a) + b / (1 + sum(b)) + c / (1 + sum(c)) + d / (1 + sum(d))
  gradient: none

- name: drawn_rows
  family: extreme
  opNum: 4
  doc: Draws and indices inside a fold.
  arity: 2
  dtypes: [f16, f32]
  formula: x * mean(x * uniform() + y * i / n) + uniform()
  gradient: auto
