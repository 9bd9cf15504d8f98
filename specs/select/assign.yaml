name: assign
family: pairwise
opNum: 1
doc: y, broadcast against x.
arity: 2
dtypes: [all]
formula: y
gradient: auto
names: {nd4j: copy}
aliases:
  - {name: set}
  - {name: set_scalar, family: scalar, opNum: 14}
  - {name: broadcastcopy, family: broadcast, opNum: 6}
  - {family: pairwise, opNum: 9}
examples:
  - {x: [0, 1], y: [1, 0], expect: [1, 0]}
