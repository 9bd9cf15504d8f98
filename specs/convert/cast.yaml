name: cast
family: transform_any
opNum: 0
doc: >-
  x in another dtype, rounded once. A float becomes an integer by truncating and saturating, and NaN
  becomes 0. An integer wraps into a narrower one. Anything but 0 is true.
arity: 1
dtypes: [all]
output: chosen
formula: convert(x, out)
gradient: auto
names: {onnx: Cast, tensorflow: Cast}
aliases:
  - {name: old_assign}
examples:
  - {x: [0, 1], expect: [0, 1]}
  - {x: [68469.13, 65472, -3, .nan], dtype: f32, out: u16, expect: [65535, 65472, 0, 0]}
  - {x: [-2.75, 2.75, .inf, -.inf], out: i8, expect: [-2, 2, 127, -128]}
  - {x: [300, -1], dtype: [i16, i32, i64], out: u8, expect: [44, 255]}
  - {x: [0.5, .nan, -0.0], out: bool, expect: [true, true, false]}
  # 2^-25 is half way to the least f16, and 65520 to the first that would overflow.
  - x: [2.98023223876953125e-8, 2.9802326e-8, 65519, 65520]
    dtype: f32
    out: f16
    expect: [0.0, 5.9604644775390625e-8, 65504, .inf]
  # Just past a tie, which rounding first to f32 or f64 would land on.
  - {x: 1.00048828125001, dtype: f64, out: f16, expect: 1.0009765625}
  - {x: 1152921573326323713, dtype: [i64, u64], out: f32, expect: 1152921642045800448}
