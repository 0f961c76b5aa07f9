"""The `shambler` command."""

import importlib
import pkgutil

import click

from firmware import commands

__all__ = ["Subcommands", "main"]


class Subcommands(click.Group):
    """Imports only the subcommand that is run: OpenCV alone takes seconds to load on a Pi."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command


@click.group(cls=Subcommands)
@click.version_option(package_name="shambler")
def main() -> None:
    """A companion for zombie board games: it reads the dice and plays the horde."""


if __name__ == "__main__":
    main()
