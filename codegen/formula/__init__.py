"""From formula text to a typed graph."""
