"""Changing the table in mid-game: its seats and its rules."""

import string
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import asdict

from companion.kit.game import Game
from companion.kit.language import marked, say, translated
from companion.kit.seats import Plays, Seat
from companion.kit.setup import LONGEST_NAME, settings_of
from companion.play.view import View
from firmware.box.layout import Sheet, paragraphs
from firmware.box.menus.values import setting_rows
from firmware.box.requests import ChangeRules, ChangeSeat, Join
from firmware.box.screens import MORE, Menu, Outcome, Picker, Row, Screen

HANDED_TO: dict[Plays, str] = {
    "person": marked("A person plays"),
    "bot": marked("A bot plays"),
    "nobody": marked("Leaves the game"),
}


def played_by(plays: Plays) -> str:
    return {"person": say("person"), "bot": say("bot"), "nobody": say("gone")}[plays]


def table_rows(view: View, game: Game[Any]) -> Iterator[Row]:
    yield Row("seats", say("Players and bots"), partial(_seats, view, game))
    if free := [setting for setting in settings_of(game.rules_type) if setting.changeable]:
        rows = setting_rows(free, asdict(view.options), lambda s, value: ChangeRules({s.id: value}))
        yield Row("rules", say("Change the rules"), partial(Menu, Sheet(say("Rules")), rows))


def _seats(view: View, game: Game[Any]) -> Screen:
    rows = [
        Row(seat.id, seat.name, partial(_seat, seat, game), played_by(seat.plays))
        for seat in view.seats
    ]
    if game.takes_latecomers and len(view.players) + 1 in game.player_counts:
        rows.append(Row("join", say("Somebody joins"), partial(Spelling, Join), MORE))
    return Menu(Sheet(say("Players")), rows)


def _seat(seat: Seat, game: Game[Any]) -> Screen:
    rows = [
        Row(plays, translated(HANDED_TO[plays]), partial(ChangeSeat, seat.name, plays))
        for plays in game.seat_kinds
        if plays != seat.plays
    ]
    renaming = partial(Spelling, lambda name: ChangeSeat(seat.name, rename=name))
    return Menu(Sheet(seat.name), [*rows, Row("rename", say("Rename"), renaming, MORE)])


class Spelling(Picker):
    """A name, a letter at a time. Back takes one off."""

    is_lasting = True

    def __init__(self, then: Callable[[str], Outcome]) -> None:
        super().__init__()
        self._then, self._letters = then, ""

    def heading(self) -> Sheet:
        return Sheet(say("Spell the name"), "", paragraphs(f"{self._letters.title()}_"))

    def rows(self) -> Sequence[Row]:
        letters = [*string.ascii_uppercase, " "] if len(self._letters) < LONGEST_NAME else []
        rows = [
            Row(each, each.strip() or say("Space"), partial(self._add, each)) for each in letters
        ]
        done = Row("done", say("Done"), partial(self._then, self._letters.title()))
        return [done, *rows] if self._letters.strip() else rows

    def _add(self, letter: str) -> None:
        self._letters += letter

    def step_back(self) -> bool:
        had, self._letters = self._letters, self._letters[:-1]
        return bool(had)
