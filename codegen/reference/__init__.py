"""Expected values, from the typed graph alone: no code is shared with the C or its lowering."""
