"""Each module defines the subcommand of its name, as `command`."""
