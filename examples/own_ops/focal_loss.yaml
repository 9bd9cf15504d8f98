name: focal_loss
family: own_loss
opNum: 100
doc: Binary cross-entropy of a logit, weighed down where the prediction is already good.
arity: 2
inputs: [logit, label]
dtypes: [f32, f64]
formula: |
  wrong = logit * (1 - 2 * label)
  sigmoid(wrong) ** 2 * softplus(wrong)
gradient: auto
examples:
  - {logit: [0, 2, 2], label: [1, 1, 0], expect: [0.1732868, 0.001803563, 1.650078]}
