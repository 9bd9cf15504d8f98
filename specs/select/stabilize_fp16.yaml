name: stabilize_fp16
family: transform_strict
opNum: 20
doc: x where it is positive or NaN, and the least normal f16 elsewhere.
arity: 1
dtypes: [float]
formula: 2 ** -14 if x <= 0 else x
gradient: auto
examples:
  - {x: [2, 0, -1], expect: [2, 0.00006103515625, 0.00006103515625]}
