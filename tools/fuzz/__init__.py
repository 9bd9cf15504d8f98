"""Fuzzers for the generator."""
