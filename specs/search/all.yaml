name: all
family: reduce_bool
opNum: 1
doc: Whether no element is zero. It stops at the first that is.
arity: 1
dtypes: [all]
output: bool
formula: all(x != 0)
gradient: zero
names: {tensorflow: All}
examples:
  - {x: [1, 0], expect: false}
  - {x: [], expect: true}
