"""The games as New game offers them, in the box's language."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.kit.game import Game
from companion.kit.language import translated
from companion.kit.prompts import Link
from companion.kit.seats import Plays
from companion.kit.setup import LONGEST_NAME, Plain, Preset, Setting, settings_of
from companion.saves.shelf import Shelf


class Span(Struct, frozen=True):
    min: int
    max: int


class Listing(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    credit: str
    players: Span
    usual_players: int
    longest_name: int = LONGEST_NAME
    colours: tuple[str, ...]
    colour_names: dict[str, str]
    fixed_seats: bool
    seat_kinds: tuple[Plays, ...]
    bots_need: Mapping[str, Plain]
    takes_latecomers: bool
    standings_rule: str
    battles: list[str]
    settings: tuple[Setting, ...]
    presets: list[Preset]
    files: list[str]
    links: list[Link]
    advice: Mapping[int, str]


class Mode(Struct, frozen=True):
    label: str
    game: str
    options: Mapping[str, Plain] = {}
    """These are set by choosing it, so they are not asked, here or in the game's other row."""


class Row(Struct, frozen=True):
    label: str
    modes: list[Mode]


class Catalogue(Struct, frozen=True):
    games: list[Listing]
    rows: list[Row]


def catalogue(games: Mapping[str, Game[Any]], shelf: Shelf) -> Catalogue:
    return Catalogue([_listing(game, shelf) for game in games.values()], new_game_rows(games))


def new_game_rows(games: Mapping[str, Game[Any]]) -> list[Row]:
    rows: dict[str, list[Mode]] = {}
    for game in games.values():
        mode = Mode(translated(game.mode or game.short_title), game.id)
        rows.setdefault(translated(game.family or game.short_title), []).append(mode)
        for own in game.own_rows:
            rows[translated(own.label)] = [Mode(translated(own.label), game.id, own.options)]
    return [Row(label, modes) for label, modes in rows.items()]


def presets_of(game: Game[Any]) -> list[Preset]:
    return [
        replace(
            preset,
            label=translated(preset.label),
            help=translated(preset.help),
            measured={players: translated(line) for players, line in preset.measured.items()},
        )
        for preset in game.presets
    ]


def _listing(game: Game[Any], shelf: Shelf) -> Listing:
    return Listing(
        id=game.id,
        title=translated(game.title),
        credit=translated(game.credit),
        players=Span(game.player_counts[0], game.player_counts[-1]),
        usual_players=game.usual_players,
        colours=game.colours,
        colour_names={colour: translated(colour) for colour in game.colours},
        fixed_seats=game.fixed_seats,
        seat_kinds=game.seat_kinds,
        bots_need=game.bots_need,
        takes_latecomers=game.takes_latecomers,
        standings_rule=translated(game.standings_rule),
        battles=[*game.battles(game.rules_type())],
        settings=settings_of(game.rules_type),
        presets=presets_of(game),
        files=[file.name for file in game.files],
        links=[Link(translated(link.label), link.path) for link in game.links],
        advice=game.advice([file.name for file in game.files if shelf.has(file.name)]),
    )
