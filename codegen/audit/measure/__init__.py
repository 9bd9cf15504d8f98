"""Numerical experiments on an op, made with the evaluator in reference/. Nothing is compiled."""
