"""The steps of systemd/install.sh that read the settings."""

from pathlib import Path

import click
import tomlkit

from companion.saves.writing import write_whole
from firmware.network import table_url
from firmware.owner.changed_settings import ChangedSettings
from firmware.settings import SettingsError, load_settings
from firmware.table_code import stored_code

FILE = click.Path(path_type=Path)
OPT_IN = (
    "# With no network 45 seconds after power-on, the box serves its own. "
    "Takes effect at the next boot."
)
"""It marks a file that was installed with the hotspot off, by nobody's choice."""
BY_DEFAULT = "# With no network that it knows, the box serves its own."


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("file", type=FILE)
def check(file: Path) -> None:
    try:
        load_settings(file)
    except SettingsError as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.argument("file", type=FILE)
@click.argument("wants_hotspot", type=bool)
def update(file: Path, wants_hotspot: bool) -> None:
    """An owner who gave the hotspot a password and then turned it off has chosen."""
    before, hotspot = file.read_text(encoding="utf-8-sig"), load_settings(file).hotspot
    document = tomlkit.parse(before.replace(OPT_IN, BY_DEFAULT))
    if not hotspot.enabled and (wants_hotspot or (OPT_IN in before and not hotspot.password)):
        section = document[next(name for name in document if name.lower() == "hotspot")]
        assert isinstance(section, dict)
        section[next(key for key in section if key.lower() == "enabled")] = True
    if (after := tomlkit.dumps(document)) != before:
        write_whole(file, after.encode(), private=True)


@main.command()
@click.argument("file", type=FILE)
@click.argument("folder", type=FILE)
def welcome(file: Path, folder: Path) -> None:
    """All that it takes to reach a box whose OLED is dark."""
    settings = ChangedSettings(folder, load_settings(file)).settings
    url = table_url(settings.web.host, settings.web.port)
    click.echo(f"Phones open {url}" if url else "It has no network yet.")
    if code := stored_code(folder):
        click.echo(f"Table code: {code}")
    if (hotspot := settings.hotspot).enabled:
        click.echo(f"With no network that it knows, it opens the Wi-Fi {hotspot.name}.")
        click.echo(f"Its password: {hotspot.password}")


if __name__ == "__main__":
    main()
