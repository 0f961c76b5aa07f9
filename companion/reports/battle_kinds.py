"""The kinds of battle whose odds can be asked for by name."""

from companion.kit.combat import FOG
from companion.kit.errors import Refused
from companion.kit.odds import Kind
from companion.kit.words import listed, quoted
from companion.zombie_risk.options import Rules, battle_kinds

KINDS = "classic", "fog", "horde", "purge", "reclaim"


def kind_named(name: str, rules: object = None) -> Kind:
    """Under a game's own rules (`View.options`), or else under the default rulings."""
    kinds = battle_kinds(rules if isinstance(rules, Rules) else Rules()) | {"fog": Kind(FOG)}
    if name not in kinds:
        raise Refused(f"There is no kind of battle {quoted(name)}. They are {listed(KINDS)}.")
    return kinds[name]
