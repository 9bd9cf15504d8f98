name: swiglu
family: own_activation
opNum: 100
doc: A value, gated by the SiLU of another.
arity: 2
inputs: [gate, up]
dtypes: [float]
formula: silu(gate) * up
gradient: auto
examples:
  - {gate: [0, 1, -1], up: [5, 2, 3], expect: [0, 1.462117, -0.8068243]}
