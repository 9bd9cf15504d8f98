name: divide
family: pairwise
opNum: 100
doc: x over y. For integers, see `floor_divide` and `trunc_divide`.
arity: 2
dtypes: [float]
formula: x / y
gradient:
  x: |
    # One division serves both inputs. A tiny y is raised, so that its reciprocal is finite.
    k = 2 ** 64 if abs(y) < 2 ** -64 else 1
    inverse = 1 / (y * k)
    dz * inverse * k
  y: |
    k = 2 ** 64 if abs(y) < 2 ** -64 else 1
    inverse = 1 / (y * k)
    -(dz * inverse * k) * (x * inverse * k)
names: {tensorflow: RealDiv}
aliases:
  - {name: true_divide}
examples:
  - {x: [7, 1, -1, 0], y: [2, 0, 0, 0], expect: [3.5, .inf, -.inf, .nan]}
