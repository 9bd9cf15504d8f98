name: bray_curtis
family: own_reduce
opNum: 101
doc: The Bray-Curtis distance between two vectors of counts.
arity: 2
dtypes: [f32, f64]
formula: sum(abs(x - y)) / sum(abs(x + y))
gradient: auto
examples:
  - {x: [1, 0, 3], y: [1, 2, 1], expect: 0.5}
