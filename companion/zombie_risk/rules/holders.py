"""Who holds what at the `horde` level, and who may have lost their last territory.

Shambler asks who holds a territory once it is infected. Clean ones change hands unseen, so for
those it keeps only the fewest that each player can hold. Nobody is asked whether they are out
before that runs out.
"""

from collections.abc import Iterable

from companion.kit.events import Log
from companion.zombie_risk.events import Eliminated
from companion.zombie_risk.rules import hands
from companion.zombie_risk.state import War


def may_be_out(war: War, player: str) -> bool:
    human = war.humans[player]
    is_seen = human.out or human.fewest_territories or war.held_by(player)
    return war.can_fall(player) and not is_seen


def rivals(war: War) -> list[str]:
    return [name for name in war.holders if name != war.turn]


def lose_territory(war: War, players: Iterable[str]) -> None:
    """One of these may have lost a territory."""
    for name in players:
        human = war.humans[name]
        human.fewest_territories = max(0, human.fewest_territories - 1)


def still_in(war: War, player: str) -> None:
    human = war.humans[player]
    human.fewest_territories = max(1, human.fewest_territories, len(war.held_by(player)))


def forget_clean_territories(war: War, but_for: str = "") -> None:
    """Whoever's turn it is can take any of the others' without telling Shambler."""
    for player in war.holders:
        if war.held_by(player):
            still_in(war, player)
    for territory in war.territories.values():
        if not territory.zombies and territory.owner != but_for:
            territory.owner = None


def follow_eliminations(war: War) -> None:
    """A player who is out holds nothing, and the only one left holds every human territory."""
    holders = war.holders
    for territory in war.territories.values():
        if territory.armies and len(holders) == 1:
            territory.owner = holders[0]
        elif territory.owner not in holders:
            territory.owner = None


def conquer(war: War, player: str, by: str, log: Log) -> None:
    """One player eliminates another, and takes their cards."""
    log.append(Eliminated(player, by, war.cap))
    hands.hand_over(war, player, by, log)
    war.humans[player].out = True
    if by == war.turn:
        war.this_turn.may_trade = war.this_turn.conquered = True
