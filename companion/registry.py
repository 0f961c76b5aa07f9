"""Every game that Shambler plays."""

from collections.abc import Mapping
from typing import Any

from companion.kit.errors import Refused
from companion.kit.game import Game
from companion.kit.language import listed
from companion.kit.words import quoted
from companion.pvz_skirmish.game import FrontYardSkirmish
from companion.pvz_town.game import AdvancedPlay, BasicTraining
from companion.zombie_plague.game import ZombiePlague
from companion.zombie_risk.game import ZombieRisk

__all__ = ["GAMES", "find_game"]

_GAMES: list[Game[Any]] = [
    ZombieRisk(),
    BasicTraining(),
    AdvancedPlay(),
    FrontYardSkirmish(),
    ZombiePlague(),
]

GAMES: Mapping[str, Game[Any]] = {game.id: game for game in _GAMES}


def find_game(game_id: str, games: Mapping[str, Game[Any]] = GAMES) -> Game[Any]:
    if game_id not in games:
        raise Refused(f"There is no game {quoted(game_id)}. Shambler plays {listed([*games])}.")
    return games[game_id]
