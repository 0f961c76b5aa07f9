"""`shambler simulate`."""

import os
import sys
from pathlib import Path

import click
import msgspec

from companion.registry import GAMES, find_game
from companion.reports.simulate import Match, Report, play_games, report
from companion.saves.shelf import Shelf
from firmware.box.presses import presses
from firmware.options import house_rules, refusals

MOST_GAMES = 1_000_000


@click.command()
@click.argument("game_id", type=click.Choice([*GAMES], case_sensitive=False))
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--players", type=int, help="How many people.  [default: the game's usual number]")
@house_rules
@click.option("--bots", default="", metavar="STYLE,...", help="Styles, dealt round the table.")
@click.option("--rounds", type=click.IntRange(1, 10_000), help="Give up after this many rounds.")
@click.option("--cores", type=click.IntRange(1, 256), help="[default: all]")
@click.option(
    "--data-dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use the boards and cards that the owner has entered there.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@refusals
def command(
    game_id: str,
    games: int,
    seed: int,
    players: int | None,
    options: dict[str, object],
    bots: str,
    rounds: int | None,
    cores: int | None,
    data_dir: Path | None,
    as_json: bool,
) -> None:
    """Bots play whole games, through the same prompts that people answer."""
    game = find_game(game_id)
    files = Shelf(data_dir / "files", game.files).texts(game.files) if data_dir else {}
    styles = bots.lower().replace(",", " ").split()
    count = game.usual_players if players is None else players
    match = Match(count, options, styles, seed, rounds, files)
    outcomes = play_games(game.id, match, games, cores or os.cpu_count() or 1, presses)
    hidden = not sys.stderr.isatty()
    with click.progressbar(outcomes, games, "Playing", hidden=hidden, file=sys.stderr) as bar:
        found = report(bar)
    click.echo(msgspec.json.encode(found) if as_json else _told(found))


def _told(found: Report) -> str:
    lines = [f"{found.finished} of {found.games} games ended."]
    for name, wins in found.winners.items():
        low, high = found.intervals[name]
        share = f"{wins / found.games:6.1%}  (95% interval {low:.1%} to {high:.1%})"
        lines.append(f"  {name:<10}{wins:>6} wins  {share}")
    return "\n".join(
        [
            *lines,
            f"A game takes {found.rounds:.1f} rounds and {found.throws:.0f} throws.",
            f"A turn takes {found.inputs_per_turn:.1f} answers besides throws, "
            f"or {found.presses_per_turn or 0:.0f} button presses.",
            f"The zombies' turn takes {found.horde_lines:.1f} checklist lines, "
            f"{found.horde_answers:.1f} answers and {found.horde_throws:.1f} throws.",
        ]
    )
