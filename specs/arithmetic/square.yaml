name: square
family: transform_same
opNum: 12
doc: x times itself. Integers wrap.
arity: 1
dtypes: [int, float]
formula: x * x
gradient: auto
names: {tensorflow: Square}
examples:
  - {x: [-3, 11], expect: [9, 121]}
