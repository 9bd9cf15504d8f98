name: ones_like
family: transform_same
opNum: 2
doc: 1, whatever x is.
arity: 1
dtypes: [all]
formula: 1
gradient: zero
names: {tensorflow: OnesLike}
examples:
  - {x: [0, 1], expect: [1, 1]}
