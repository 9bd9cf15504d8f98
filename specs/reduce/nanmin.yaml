name: nanmin
family: reduce_same
opNum: 102
doc: The least element that is not NaN; NaN if there is none.
arity: 1
dtypes: [float]
formula: |
  least = min(x if x < inf else inf)
  (nan if all(x != x) else least) if rarely(least == inf) else least
gradient: auto
examples:
  - {x: [2, .nan, 1], expect: 1}
  - {x: [.nan, .nan], expect: .nan}
