"""Which colour each player takes."""

from collections.abc import Sequence
from typing import Any

from companion.kit.errors import Refused
from companion.kit.game import Game
from companion.kit.words import listed
from companion.saves.records import Player


def seated(game: Game[Any], names: Sequence[str], colours: Sequence[str] | None) -> list[Player]:
    """Where no colours are given, a player named after one takes it."""
    known = {colour.casefold(): colour for colour in game.colours}
    if game.fixed_seats:
        chosen = list(game.colours[: len(names)])
    elif colours is None:
        own = [known.get(name.casefold()) for name in names]
        free = (colour for colour in game.colours if colour not in own)
        chosen = [colour or next(free) for colour in own]
    else:
        chosen = [known.get(colour.strip().casefold(), "") for colour in colours]
        if len(chosen) != len(names) or len(set(chosen) - {""}) != len(names):
            raise Refused(f"Give each player a different colour, from {listed(game.colours)}.")
    return [Player(name, colour) for name, colour in zip(names, chosen, strict=True)]
