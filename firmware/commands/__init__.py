"""One module for each subcommand of `shambler`, each with a click command named `command`."""
