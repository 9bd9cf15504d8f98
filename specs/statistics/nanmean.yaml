name: nanmean
family: reduce_float
opNum: 100
doc: The mean of the elements that are not NaN; NaN if there is none.
arity: 1
dtypes: [float]
formula: |
  present = x if x == x else 0
  total = sum(present)
  number = count(x == x)
  sum(present * 2 ** -64) / number * 2 ** 64 if rarely(abs(total) == inf or total != total) else total / number
gradient:
  x: dz / number if x == x else 0
examples:
  - {x: [1, .nan, 2], expect: 1.5}
  - {x: [.nan], expect: .nan}
