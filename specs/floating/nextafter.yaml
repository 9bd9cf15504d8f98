name: nextafter
family: pairwise
opNum: 105
doc: The value of the dtype that comes next after x in the direction of y; y if they are equal.
arity: 2
dtypes: [float]
formula: |
  bits = bitcast(convert(x, stored), signed)
  moved = convert(bitcast(bits + 1 if (x < y) == (x > 0) else bits - 1, stored), T)
  least = copysign(dtype_tiny * dtype_eps, y)
  (least if x == 0 else moved) if x < y or x > y else y if x == y else nan
gradient: none
names: {tensorflow: NextAfter}
examples:
  - x: [1, 1, 0, .inf]
    y: [2, 0, -1, 0]
    dtype: f16
    expect: [1.0009765625, 0.99951171875, -5.9604644775390625e-8, 65504]
  - x: [1, -5e-324, 0.0, 1]
    y: [2, 1, -0.0, .nan]
    dtype: f64
    expect: [1.0000000000000002, -0.0, -0.0, .nan]
