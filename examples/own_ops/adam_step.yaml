name: adam_step
family: own_optimiser
opNum: 100
doc: A weight after one step of AdamW, given the corrected moments of its gradient.
arity: 3
inputs: [weight, m, v]
dtypes: [f32, f64]
extraArgs:
  - {name: rate, default: 1e-3}
  - {name: decay, default: 1e-2}
  - {name: eps, default: 1e-8}
formula: weight * (1 - rate * decay) - rate * m / (sqrt(v) + eps)
gradient: none
examples:
  - {weight: 2, m: 3, v: 4, rate: 0.5, decay: 0.25, eps: 0, expect: 1}
