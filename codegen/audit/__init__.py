"""Finds drift in specs and in ND4J's Java classes. The rules are in rules/."""
