"""Measures the error of every op that declares an accuracy, far more densely than the tests do."""
