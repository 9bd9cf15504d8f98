name: all_finite
family: reduce_bool
opNum: 2
doc: Whether every element is finite.
arity: 1
dtypes: [float]
output: bool
formula: all(abs(x) < inf)
gradient: zero
examples:
  - {x: [1, .nan], expect: false}
  - {x: [1, -2], expect: true}
