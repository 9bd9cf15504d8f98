name: normal
family: random
opNum: 100
doc: Normal, with the given mean and standard deviation, which may be arrays.
arity: 2
inputs: {mean: {default: 0}, stddev: {default: 1}}
dtypes: [float]
requires: [stddev >= 0]
formula: mean + stddev * normal()
gradient: auto
names: {onnx: RandomNormal, tensorflow: RandomStandardNormal}
aliases:
  - name: distribution_gaussian
    family: random
    opNum: 6
    call: normal(mean, stddev)
    extraArgs: [{name: mean, default: 0}, {name: stddev, default: 1}]
examples:
  - {mean: [1, 2], stddev: 0, expect: [1, 2]}
