"""The benchmarks. `./dev bench` runs them."""
