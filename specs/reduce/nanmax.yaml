name: nanmax
family: reduce_same
opNum: 101
doc: The greatest element that is not NaN; NaN if there is none.
arity: 1
dtypes: [float]
formula: |
  greatest = max(x if x > -inf else -inf)
  (nan if all(x != x) else greatest) if rarely(greatest == -inf) else greatest
gradient: auto
examples:
  - {x: [1, .nan, 2], expect: 2}
  - {x: [.nan, .nan], expect: .nan}
  - {x: [.nan, -.inf], expect: -.inf}
