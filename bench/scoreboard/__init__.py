"""Times opmill against its peers: python -m bench.scoreboard --help."""
