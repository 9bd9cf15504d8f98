name: squares_scale
family: support
opNum: 100
doc: >-
  Given a sum of squares, the power of two by which to multiply its terms so that it neither
  overflows nor loses bits to underflow; 1 if it did neither. Norms use it to redo rare rows.
arity: 1
dtypes: [f32, f64]
formula:
  f32: 2 ** 96 if x < 2 ** -100 else 1 if x < inf else 2 ** -96
  f64: 2 ** 768 if x < 2 ** -960 else 1 if x < inf else 2 ** -768
gradient: zero
examples:
  - {x: [1, 1e30], expect: [1, 1]}
