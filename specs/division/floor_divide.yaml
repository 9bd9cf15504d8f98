name: floor_divide
family: pairwise
opNum: 18
doc: The exact quotient of x and y, rounded down. An integer by 0 gives 0.
arity: 2
dtypes: [int, float]
formula: x // y
gradient: zero
names: {tensorflow: FloorDiv}
aliases:
  - {name: floordiv}
  - {family: scalar, opNum: 20}
  - {family: broadcast, opNum: 19}
examples:
  - {x: [7, -7, 7, -7], y: [2, 2, -2, -2], expect: [3, -4, -4, 3]}
  - {x: [-2147483648, 5, -5], y: [-1, 0, 0], dtype: i32, expect: [-2147483648, 0, 0]}
  # The float nearest 0.1 is a little above it.
  - {x: 1, y: 0.1, dtype: [f32, f64], expect: 9}
