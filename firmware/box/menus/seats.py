"""Changing the table in mid-game: its seats, its rules, and calling it a night."""

import string
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import asdict

from companion.kit.game import Game
from companion.kit.seats import Plays, Seat
from companion.kit.setup import LONGEST_NAME, settings_of
from companion.play.view import View
from firmware.box.layout import Sheet, paragraphs
from firmware.box.menus.values import setting_rows
from firmware.box.requests import ChangeRules, ChangeSeat, EndGame, Join
from firmware.box.screens import MORE, Leave, Menu, Outcome, Picker, Row, Screen

HANDED_TO: dict[Plays, str] = {
    "person": "A person plays",
    "bot": "A bot plays",
    "nobody": "Leaves the game",
}


def table_rows(view: View, game: Game[Any]) -> Iterator[Row]:
    yield Row("seats", "Players and bots", partial(_seats, view, game))
    if free := [setting for setting in settings_of(game.rules_type) if setting.changeable]:
        rows = setting_rows(free, asdict(view.options), lambda s, value: ChangeRules({s.id: value}))
        yield Row("rules", "Change the rules", partial(Menu, Sheet("Rules"), rows))
    yield Row("end", "Call it a night", partial(_ending, game))


def _seats(view: View, game: Game[Any]) -> Screen:
    rows = [Row(seat.id, seat.name, partial(_seat, seat, game), seat.plays) for seat in view.seats]
    if game.takes_latecomers and len(view.players) + 1 in game.player_counts:
        rows.append(Row("join", "Somebody joins", partial(Spelling, Join), MORE))
    return Menu(Sheet("Players"), rows)


def _seat(seat: Seat, game: Game[Any]) -> Screen:
    rows = [
        Row(plays, HANDED_TO[plays], partial(ChangeSeat, seat.name, plays))
        for plays in game.seat_kinds
        if plays != seat.plays
    ]
    renaming = partial(Spelling, lambda name: ChangeSeat(seat.name, rename=name))
    return Menu(Sheet(seat.name), [*rows, Row("rename", "Rename", renaming, MORE)])


def _ending(game: Game[Any]) -> Screen:
    """It states the rule first, as the table may want to play on for a better standing."""
    rows = [Row("end", "End the game", EndGame), Row("on", "Play on", lambda: Leave.CLOSE_ALL)]
    return Menu(Sheet("Call it a night", "", paragraphs(game.standings_rule)), rows)


class Spelling(Picker):
    """A name, a letter at a time. Back takes one off."""

    is_lasting = True

    def __init__(self, then: Callable[[str], Outcome]) -> None:
        super().__init__()
        self._then, self._letters = then, ""

    def heading(self) -> Sheet:
        return Sheet("Spell the name", "", paragraphs(f"{self._letters.title()}_"))

    def rows(self) -> Sequence[Row]:
        letters = [*string.ascii_uppercase, " "] if len(self._letters) < LONGEST_NAME else []
        rows = [Row(each, each.strip() or "Space", partial(self._add, each)) for each in letters]
        done = Row("done", "Done", partial(self._then, self._letters.title()))
        return [done, *rows] if self._letters.strip() else rows

    def _add(self, letter: str) -> None:
        self._letters += letter

    def step_back(self) -> bool:
        had, self._letters = self._letters, self._letters[:-1]
        return bool(had)
