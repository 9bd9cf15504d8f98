"""The generator: specs in; kernels, registry tables and test vectors out."""
