"""The dice and the losses of one throw of a battle."""

from msgspec.structs import replace

from companion.kit.combat import CLASSIC, Combat, clash
from companion.kit.events import Clash
from companion.kit.prompts import Dice
from companion.pvz.factions import DICE_COLOURS, enemy_of
from companion.pvz.rules.throws import Faces
from companion.pvz.state import PvzState


def battle_dice(
    state: PvzState,
    attacker: str,
    attackers: int,
    defender: str,
    defenders: int,
    combat: Combat = CLASSIC,
) -> tuple[Dice, Dice]:
    """P1: gnomes throw all the dice they can, in the other player's colour. So do bots."""

    def dice(side: str, most: int, faction: str) -> Dice:
        return Dice(side, 1 if side in state.people() else most, most, DICE_COLOURS[faction])

    return (
        dice(attacker, min(attackers, combat.attack_dice), attacker),
        dice(defender, min(defenders, combat.defence_dice), enemy_of(attacker)),
    )


def battle_clash(
    attacker: str, attackers: int, defender: str, defenders: int, faces: Faces
) -> Clash:
    """A card may give a side more dice than units, but it loses no more units than it has."""
    thrown = clash(CLASSIC, attacker, defender, faces[0], faces[1])
    lost, won = min(attackers, thrown.attacker_lost), min(defenders, thrown.defender_lost)
    return replace(
        thrown,
        attacker_lost=lost,
        defender_lost=won,
        attacker_left=attackers - lost,
        defender_left=defenders - won,
    )
