"""The kinds of battle whose odds can be asked for by name. Each game registers its own."""

from companion.kit.errors import Refused
from companion.kit.language import listed
from companion.kit.odds import Kind
from companion.kit.words import quoted
from companion.registry import GAMES

__all__ = ["KINDS", "kind_named"]

_BY_DEFAULT = {
    name: kind for game in GAMES.values() for name, kind in game.battles(game.rules_type()).items()
}
KINDS = tuple(sorted(_BY_DEFAULT))


def kind_named(name: str, rules: object = None) -> Kind:
    """Under a game's own rules (`View.options`), or else under the default rulings."""
    kinds = dict(_BY_DEFAULT)
    for game in GAMES.values():
        if isinstance(rules, game.rules_type):
            kinds |= game.battles(rules)
    if name not in kinds:
        raise Refused(f"There is no kind of battle {quoted(name)}. They are {listed(KINDS)}.")
    return kinds[name]
