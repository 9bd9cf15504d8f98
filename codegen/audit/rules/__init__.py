"""The rules. Each is one function under `@rule`, in the module for its subject."""
