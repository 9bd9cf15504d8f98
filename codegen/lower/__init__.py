"""From a typed graph to steps and kernels made of vector-layer primitives."""
