"""Reads ND4J's op classes from their source. Nothing is compiled or run, and nothing guessed."""
