name: log10
family: transform_strict
opNum: 105
doc: The logarithm to base 10.
arity: 1
dtypes: [float]
formula: log10(x)
accuracy: {ulp: 2}
gradient: auto
examples:
  - {x: [100, 2, 0], expect: [2, 0.3010299956639812, -.inf]}
  - {x: [0.98335, 1.0357]}
