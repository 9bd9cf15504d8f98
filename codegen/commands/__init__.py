"""The subcommands of `opmill`. Each module has `add_to(commands)`, and cli.py lists the modules."""
