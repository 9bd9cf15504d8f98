"""One emitter per output. Each prepares values, and a template lays them out."""
