name: linspace
family: random
opNum: 4
doc: >-
  Evenly spaced values from start to stop, both included; or, if step is not 0, from start by that
  step. It draws nothing.
arity: 0
dtypes: [float]
extraArgs:
  - {name: start, type: f64, default: 0}
  - {name: stop, type: f64, default: 1}
  - {name: step, type: f64, default: 0}
formula: |
  index = convert(i, f64)
  last = convert(n - 1, f64)
  gap = (stop / 2 - start / 2) / last * 2 if abs(stop - start) == inf else (stop - start) / last
  # Each half counts from its own end, so that both ends are exact.
  even = stop - (last - index) * gap if 2 * index > last else start + index * gap
  ends = start if i == 0 else stop if i == n - 1 and step == 0 else even if step == 0 else start + index * step
  convert(ends, out)
gradient: none
aliases:
  - {name: linspace_random}
examples:
  - {start: 2, stop: 4, expect: [2, 2.5, 3, 3.5, 4]}
  - {start: 2, step: -3, expect: [2, -1, -4]}
  - {start: 2, stop: 4, expect: [2]}
