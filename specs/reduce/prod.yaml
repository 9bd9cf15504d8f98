name: prod
family: reduce_same
opNum: 3
doc: The product. Integers multiply in 64 bits.
arity: 1
dtypes: [int, float]
output: wide
formula: prod(x)
gradient: auto
names: {onnx: ReduceProd, tensorflow: Prod}
aliases:
  - {name: reduce_prod}
examples:
  - {x: [16, -32, 3], expect: -1536}
  - {x: [], expect: 1}
