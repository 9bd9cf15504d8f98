"""Derives the audit's tables of ONNX and TensorFlow ops from those projects' own packages."""
