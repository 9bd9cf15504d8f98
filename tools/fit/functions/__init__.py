"""One module per maths header, each with a `define(header)`."""
