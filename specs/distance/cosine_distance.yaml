name: cosine_distance
family: reduce3
opNum: 5
doc: 1 - `cosine_similarity`, in [0, 2].
arity: 2
dtypes: [i8, u8, float]
output: float
formula: {all: "1 - cosine_similarity(x, y)"}
accuracy: {ulp: 4, abs: {half: 3e-7, f32: 3e-7, f64: 6e-16}}
gradient: auto
aliases:
  - {name: cosinedistance}
examples:
  - {x: [-1, -1, -1, -1, -1, -1, -1], y: -1, expect: 0}
  - {x: [1, 0], y: [0, 1], expect: 1}
