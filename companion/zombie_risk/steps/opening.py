"""Set-up: the deal, the first outbreak (Z2), then the rest of the starting armies."""

from typing import Any

from companion.kit.events import Log
from companion.kit.prompts import Allocate, Item, Notice, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.kit.words import span
from companion.zombie_risk.events import Dealt
from companion.zombie_risk.options import OUTBREAK, STARTING_ARMIES
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.deploy import army_options, front_line, place
from companion.zombie_risk.steps.holders import WhoHolds
from companion.zombie_risk.steps.spread import add_zombies, card_options


def opening(war: War) -> list[Step[War, Any]]:
    outbreak = FirstOutbreak(
        war.chance.by_lot([*war.territories], "outbreak")[: outbreak_cards(war)]
    )
    if war.is_horde_level:
        return [ShareOut(), outbreak, WhoHolds(), StartingArmies()]
    own_deal = war.rules.deal == "table"
    deal: list[Step[War, Any]] = (
        [Claim(name) for name in war.players] if own_deal else [Deal(), ShowDeal()]
    )
    return [*deal, outbreak, *[PlaceArmies(name) for name in war.players]]


def outbreak_cards(war: War) -> int:
    return 2 * len(war.players)


def give(war: War, player: str, names: list[str]) -> Dealt:
    for name in names:
        war.territories[name] = Territory(player, 1)
    return Dealt(player, [name for name in war.territories if name in names])


class ShareOut(Step[War, None], tag="ShareOut"):
    """At the `horde` level the table deals by itself."""

    def play(self, war: War, value: None, log: Log) -> None:
        war.to_do.add(Item("Keep one colour for the zombies"))
        war.to_do.add(Item("Share out the territories, 1 army on each"))
        for human in war.humans.values():
            human.fewest_territories = len(war.territories) // len(war.players)


class StartingArmies(Step[War, None], tag="StartingArmies"):
    def play(self, war: War, value: None, log: Log) -> None:
        each = STARTING_ARMIES[len(war.players)]
        war.to_do.add(
            Item(
                f"Before round 1, all place armies in turn, up to {each} each",
                short=f"All: place armies, up to {each} each",
            )
        )


class Deal(Step[War, None], tag="Deal"):
    def play(self, war: War, value: None, log: Log) -> None:
        deck = war.chance.shuffled([*war.territories])
        for seat, player in enumerate(war.players):
            log.append(give(war, player, deck[seat :: len(war.players)]))


class ShowDeal(Step[War, None], tag="ShowDeal"):
    def ask(self, war: War) -> Prompt:
        return Notice(
            text="Shambler has dealt. Put one army on each of your territories.",
            short="Put 1 army on each:",
            actor=war.spokesman,
        )

    def play(self, war: War, value: None, log: Log) -> None:
        pass


class Claim(Step[War, dict[str, int]], tag="Claim"):
    """One player's share of the table's own deal. Shares differ by one at most."""

    player: PlayerName

    def ask(self, war: War) -> Prompt:
        free = [name for name, territory in war.territories.items() if not territory.armies]
        others = len(war.players) - 1 - war.players.index(self.player)
        small, large = (
            len(war.territories) // len(war.players),
            -(-len(war.territories) // len(war.players)),
        )
        least, most = max(small, len(free) - others * large), min(large, len(free) - others * small)
        continent = war.world.region_of()
        return Allocate(
            text=f"Which {span(least, most)} territories does {self.player} hold?",
            short=f"{self.player}'s territories?",
            actor=self.player,
            options=tuple(Option(name, name, continent[name], (name,), max=1) for name in free),
            min=least,
            max=most,
            default=dict.fromkeys(free[:most], 1),
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        log.append(give(war, self.player, [*value]))
        for name in value:
            war.by_hand(self.player, name)


class FirstOutbreak(Step[War, dict[str, int]], tag="FirstOutbreak"):
    drawn: list[str]
    """Shambler's cards, for a table that would rather not draw."""

    def ask(self, war: War) -> Prompt:
        count = outbreak_cards(war)
        drawn = self.drawn or [*war.territories][:count]
        return Allocate(
            text=f"The outbreak: draw {count} cards, redrawing wilds, and name them. "
            "Or keep the ones that Shambler drew.",
            short=f"Outbreak: which {count} cards?",
            actor=war.spokesman,
            options=card_options(war, wilds=0),
            min=count,
            max=count,
            default={name: 1 for name in war.territories if name in drawn},
            suggests=bool(self.drawn),
        )

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        for name in war.territories:
            if name in value:
                add_zombies(war, name, OUTBREAK, "outbreak", log)


class PlaceArmies(Step[War, dict[str, int] | None], tag="PlaceArmies"):
    """Players place theirs on the board in turn, as usual; each then enters the outcome once."""

    player: PlayerName

    def ask(self, war: War) -> Allocate | None:
        held = war.held_by(self.player)
        left = STARTING_ARMIES[len(war.players)] - sum(
            war.territories[name].armies for name in held
        )
        if left <= 0 or not held:
            return None
        front = front_line(war, self.player)
        spread = {name: len(range(i, left, len(front))) for i, name in enumerate(front[:left])}
        return Allocate(
            text=f"{self.player} places {left} more starting armies.",
            short=f"{self.player}: place {left} armies",
            actor=self.player,
            options=army_options(war, held, left),
            min=left,
            max=left,
            default=spread,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        if value and (asked := self.ask(war)):
            place(war, self.player, value, value != asked.default, log)
