name: trunc_divide
family: pairwise
opNum: 17
doc: The exact quotient of x and y, rounded toward zero. An integer by 0 gives 0.
arity: 2
dtypes: [int, float]
formula:
  float: (abs(x) // abs(y)) * copysign(1, x) * copysign(1, y) if x == x and y == y else nan
  int: trunc_divide(x, y)
gradient: zero
names: {tensorflow: TruncateDiv}
aliases:
  - {name: truncatediv}
  - {family: scalar, opNum: 19}
  - {family: broadcast, opNum: 23}
examples:
  - {x: [7, -7, 7, -7], y: [2, 2, -2, -2], expect: [3, -3, -3, 3]}
  - {x: [-2147483648, 5], y: [-1, 0], dtype: i32, expect: [-2147483648, 0]}
  - {x: [7.5, -1], y: [0.5, 3], expect: [15, -0.0]}
