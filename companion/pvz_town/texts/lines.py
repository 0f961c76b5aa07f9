"""The words of the town's own orders and check lines."""

from collections.abc import Sequence

from companion.kit.language import listed, say, say_count, translated
from companion.pvz.texts.names import pieces
from companion.pvz_town.texts.set_up import quoted_name


def objectives_with(names: Sequence[str], faction: str) -> str:
    """With no faction, they are still to be collected."""
    fields = {"objectives": listed(map(quoted_name, names)), "side": translated(faction)}
    if faction:
        return say("The {side} get {objectives}", **fields)
    return say("On the board: {objectives}", **fields)


def objectives_away(names: Sequence[str]) -> str:
    return say("Put away {objectives}", objectives=listed(map(quoted_name, names)))


def defenders_off(count: int) -> str:
    return say_count("Take off {count} defender", "Take off {count} defenders", count)


def deployed(faction: str, units: int) -> str:
    if units:
        return say("That deployment was {pieces} in all.", pieces=pieces(faction, units))
    return say(
        "The {side} have not deployed for that turn. Take those units off.",
        side=translated(faction),
    )


def throw_cost(dice: str, attackers: int, defenders: int) -> str:
    if not attackers + defenders:
        return say("The throw {dice} did not happen. Put back what it cost.", dice=dice)
    return say(
        "The throw {dice} costs the attacker {attackers} in all, and the defender {defenders}.",
        dice=dice,
        attackers=attackers,
        defenders=defenders,
    )


def collected(faction: str, name: str, has_happened: bool) -> str:
    which = quoted_name(name) if name else say("that objective")
    fields = {"side": translated(faction), "objective": which}
    if has_happened:
        return say("The {side} have collected {objective}.", **fields)
    return say("The {side} have not collected {objective}. Put it back.", **fields)
