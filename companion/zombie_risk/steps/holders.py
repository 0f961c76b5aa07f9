"""Who holds what at the `horde` level, and who may have lost their last territory.

Shambler asks who holds a territory once it is infected. Clean territories change hands unseen, so for those
it keeps only the fewest that each player can hold. Nobody is asked about a last territory before that
runs out.
"""

from collections.abc import Iterable

from companion.kit.events import Log
from companion.kit.prompts import Choice, Option, Prompt
from companion.kit.seats import EVERYONE, PlayerName
from companion.kit.state import Step
from companion.zombie_risk.events import Eliminated
from companion.zombie_risk.rules import bot_cards
from companion.zombie_risk.state import War

LAST = "last"
NOT_LAST = "not-last"


def may_be_out(war: War, player: str) -> bool:
    human = war.humans[player]
    return war.can_fall(player) and not (
        human.out or human.fewest_territories or war.held_by(player)
    )


def may_be_last_territory(war: War, player: str, name: str) -> bool:
    """Whether Shambler is in doubt that this territory is the player's only one."""
    return (
        war.can_fall(player)
        and war.humans[player].fewest_territories <= 1
        and war.territories[name].owner in (None, player)
        and war.held_by(player) in ([], [name])
        and not war.knows_holdings(player)
    )


def lose_territory(war: War, players: Iterable[str]) -> list[str]:
    """One of these may have lost a territory. Returns those for whom it may have been the last."""
    in_doubt = []
    for name in players:
        war.humans[name].fewest_territories = max(0, war.humans[name].fewest_territories - 1)
        if may_be_out(war, name):
            in_doubt.append(name)
    return in_doubt


def still_in(war: War, player: str) -> None:
    human = war.humans[player]
    human.fewest_territories = max(1, human.fewest_territories, len(war.held_by(player)))


def forget_clean_territories(war: War, but_for: str = "") -> None:
    """Whoever's turn it is can take any of the others' without telling Shambler."""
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
    bot_cards.hand_over(war, Eliminated(player, by, war.cap), log)
    winner, loser = war.humans[by], war.humans[player]
    winner.cards, loser.cards, loser.out = winner.cards + loser.cards, 0, True
    war.this_turn.may_trade |= by == war.turn


def ask_if_last(war: War, player: str, territory: str) -> Prompt | None:
    if not may_be_out(war, player):
        return None
    return Choice(
        text=f"Was {territory} {player}'s last territory?",
        actor=war.a_person(player),
        places=(territory,),
        options=(Option(NOT_LAST, "No"), Option(LAST, f"Yes, {player} is out", drastic=True)),
        default=NOT_LAST,
        suggests=False,
    )


def was_last(war: War, player: str, answer: str | None) -> bool:
    """Take the answer to `ask_if_last`."""
    if answer == NOT_LAST:
        still_in(war, player)
    return answer == LAST


class MaybeConquered(Step[War, str | None], tag="MaybeConquered"):
    """The player whose turn it is has taken an infected territory from this one."""

    player: PlayerName
    territory: str

    def ask(self, war: War) -> Prompt | None:
        return ask_if_last(war, self.player, self.territory)

    def play(self, war: War, value: str | None, log: Log) -> None:
        if was_last(war, self.player, value):
            conquer(war, self.player, war.turn, log)


class WhoHolds(Step[War, str | None], tag="WhoHolds"):
    """Asked of each newly infected territory, as its armies turn at the end of its holder's turn."""

    def territory_in_doubt(self, war: War) -> str | None:
        return next(
            (
                n
                for n, territory in war.territories.items()
                if territory.is_infected and not territory.owner
            ),
            None,
        )

    def ask(self, war: War) -> Prompt | None:
        name = self.territory_in_doubt(war)
        if name is None or not war.holders:
            return None
        return Choice(
            text=f"{name} is infected. Who holds it?",
            short=f"Who holds {name}?",
            actor=EVERYONE,
            places=(name,),
            options=tuple(Option(player, player) for player in war.holders),
            default=war.holders[0],
            suggests=False,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value and (name := self.territory_in_doubt(war)):
            war.territories[name].owner = value
            war.push(self)
