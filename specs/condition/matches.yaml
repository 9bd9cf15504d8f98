name: matches
family: pairwise_bool
opNum: 5
doc: >-
  True where x meets the condition that `mode` names. 0: within eps of y; 1: further than eps from
  y; 2: < y; 3: > y; 4: <= y; 5: >= y; 6: abs(x) < y; 7: abs(x) > y; 8: infinite; 9: NaN; 10: == y;
  11: != y; 12: abs(x) >= y; 13: abs(x) <= y; 14: finite; 15: infinite or NaN.
arity: 2
dtypes: [int, float]
output: bool
extraArgs:
  - {name: eps, type: float, default: 1e-5, min: 0, slot: 1}
  - {name: mode, type: int, min: 0, max: 15, slot: 2}
formula:
  float: |
    # Every mode compares a measure of x with a limit, and accepts some of the four outcomes.
    by_gap = mode <= 1
    by_class = mode == 8 or mode == 9 or mode >= 14
    by_size = by_gap or by_class or mode == 6 or mode == 7 or mode == 12 or mode == 13
    moved = x - y if by_gap else x
    measure = abs(moved) if by_size else moved
    limit = eps if by_gap else inf if by_class else y
    # Bit k of each constant is set if mode k accepts that outcome.
    below = measure < limit and ((0b0110100001010101 >> mode) & 1) == 1
    level = measure == limit and ((0b1011010100110001 >> mode) & 1) == 1
    above = measure > limit and ((0b0001100010101010 >> mode) & 1) == 1
    unordered = (measure != measure or limit != limit) and ((0b1000101000000000 >> mode) & 1) == 1
    below or level or above or unordered
  int: |
    size = convert(abs(x), unsigned)
    by_size = mode == 6 or mode == 7 or mode == 12 or mode == 13
    less = y > 0 and size < convert(y, unsigned) if by_size else x < y
    greater = y < 0 or size > convert(y, unsigned) if by_size else x > y
    # Bit k of each constant is set if mode k accepts that outcome.
    below = less and ((0b0110100001010100 >> mode) & 1) == 1
    level = not (less or greater) and ((0b0111010000110000 >> mode) & 1) == 1
    above = greater and ((0b0101100010101000 >> mode) & 1) == 1
    within_eps(x, y, eps) == (mode == 0) if mode <= 1 else below or level or above
gradient: zero
aliases:
  - {family: scalar_bool, opNum: 5}
  - {family: broadcast_bool, opNum: 5}
  - name: match_condition_transform
    family: transform_bool
    opNum: 5
    call: matches(x, compare, eps, mode)
    extraArgs:
      - {name: compare}
      - {name: eps, type: float, default: 1e-5, min: 0}
      - {name: mode, type: int, min: 0, max: 15}
examples:
  - {x: [1, 2, 4], y: 2, eps: 1, mode: 0, expect: [true, true, false]}
  - {x: [1, 2, 4], y: 2, mode: 4, expect: [true, true, false]}
  - {x: [-3, 2, 1], y: 2, mode: 12, expect: [true, true, false]}
  - {x: [1, -.inf, .nan], y: 0, mode: 11, expect: [true, true, true]}
  - {x: [1, -.inf, .nan], y: 0, mode: 15, expect: [false, true, true]}
