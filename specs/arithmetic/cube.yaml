name: cube
family: transform_same
opNum: 6
doc: x to the power 3. Integers wrap.
arity: 1
dtypes: [int, float]
formula: x ** 3
accuracy: {ulp: 2}
gradient: auto
examples:
  - {x: [-3, 5], expect: [-27, 125]}
