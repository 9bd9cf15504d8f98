name: masked_mean
family: own_reduce
opNum: 100
doc: The mean of x where mask is true, or 0 if it is true nowhere.
arity: 2
inputs: {x: T, mask: bool}
dtypes: [float]
formula: sum(x if mask else 0) / maximum(count(mask), 1)
gradient: auto
examples:
  - {x: [1, .nan, 4], mask: [true, false, true], expect: 2.5}
  - {x: [1, 2], mask: false, expect: 0}
