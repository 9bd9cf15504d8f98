name: rectified_tanh_derivative
family: transform_strict
opNum: 12
doc: The derivative of `rectified_tanh`, taken from the left at 0.
arity: 1
dtypes: [float]
formula: tanh_derivative(x) if x > 0 else 0
accuracy: {ulp: 4}
gradient: auto
examples:
  - {x: [-1, 0, 1], expect: [0, 0, 0.41997434161402614]}
