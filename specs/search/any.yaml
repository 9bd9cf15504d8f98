name: any
family: reduce_bool
opNum: 0
doc: Whether some element is not zero. It stops at the first.
arity: 1
dtypes: [all]
output: bool
formula: any(x != 0)
gradient: zero
names: {tensorflow: Any}
examples:
  - {x: [0, .nan], expect: true}
  - {x: [0, 0], expect: false}
  - {x: [], expect: false}
