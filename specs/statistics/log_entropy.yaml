name: log_entropy
family: reduce_float
opNum: 9
doc: The logarithm of `entropy`.
arity: 1
dtypes: [float]
formula: |
  plain = entropy(x)
  # Subnormal terms have lost bits that the logarithm would show.
  raised = log(sum(0 if x == 0 else -(x * 2 ** 60) * log(x))) - 60 * log(2)
  raised if rarely(abs(plain) < 2 ** -100) else log(plain)
gradient: auto
aliases:
  - {name: logentropy}
examples:
  - {x: [0.5, 0, 0.5], expect: -0.366513}
  - {x: [1e-45], dtype: f32, expect: -98.64150}
