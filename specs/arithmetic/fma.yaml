name: fma
family: ternary
opNum: 102
doc: x * y + v, rounded once.
arity: 3
dtypes: [float]
formula: fma(x, y, v)
gradient: auto
examples:
  - {x: 2, y: 3, v: 4, expect: 10}
  # 4097 * 4097 needs 25 bits.
  - {x: 4097, y: 4097, v: -16785408, dtype: [f32, f64], expect: 1}
