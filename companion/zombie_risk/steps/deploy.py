"""Reinforcements and forced trades, with full tracking."""

from collections.abc import Sequence

from companion.kit.events import Log
from companion.kit.maps import base_reinforcements
from companion.kit.prompts import DONE, Allocate, Choice, Option, Prompt
from companion.kit.state import Step
from companion.kit.words import counted, listed
from companion.zombie_risk.events import Placed
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.cards import SET, ShowSet, trade_option

MUST_TRADE = 5
MUST_TRADE_AT_ONCE = 6


def reinforcements(war: War, player: str) -> dict[str, int]:
    """Armies by where they come from. Z16: a fallen continent counts for nothing."""
    lost = {name for each in war.fallen for name in war.world.regions[each].territories}
    held = set(war.held_by(player)) - lost
    income = {counted(len(held), "territory", "territories"): base_reinforcements(len(held))}
    return income | {name: war.world.regions[name].bonus for name in war.world.regions_within(held)}


def standing(war: War, name: str) -> str:
    territory = war.territories[name]
    pieces = (territory.armies, "army", "armies"), (territory.zombies, "zombie", "zombies")
    return ", ".join(counted(*kind) for kind in pieces if kind[0])


def army_options(war: War, names: Sequence[str], most: int) -> tuple[Option, ...]:
    continent = war.world.region_of()
    return tuple(
        Option(name, name, continent[name], (name,), standing(war, name), max=most)
        for name in names
    )


def front_line(war: War, player: str) -> list[str]:
    return [
        name
        for name in war.held_by(player)
        if any(war.territories[other].owner != player for other in war.world.neighbours[name])
    ] or war.held_by(player)


def place(war: War, player: str, armies: dict[str, int], by_hand: bool, log: Log) -> None:
    """`by_hand` where the player said where each army goes, and so needs no checklist."""
    for name, count in armies.items():
        war.territories[name].armies += count
        if by_hand:
            war.by_hand(player, name, "armies")
    war.tell(log, Placed(player, armies), *(() if by_hand else armies))


class OfferTrade(Step[War, str | None], tag="OfferTrade"):
    """At the start of a turn, five cards force a trade and three allow one."""

    def ask(self, war: War) -> Prompt | None:
        cards = war.humans[war.turn].cards
        if war.player_is_out or cards < SET:
            return None
        trade, keep = trade_option(war), Option(DONE, "Keep my cards")
        return Choice(
            text=f"{war.turn} holds {cards} cards. Trade a set?",
            short="Trade a set?",
            actor=war.turn,
            options=(trade,) if cards >= MUST_TRADE else (trade, keep),
            default=trade.id if cards >= MUST_TRADE else keep.id,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value not in (None, DONE):
            war.push(ShowSet(), self)


class TradeDown(Step[War, None], tag="TradeDown"):
    """After taking an eliminated player's cards: trade until four or fewer are left."""

    def play(self, war: War, value: None, log: Log) -> None:
        if war.humans[war.turn].cards >= MUST_TRADE and not war.player_is_out:
            war.push(ShowSet(), self)
        else:
            war.push(Deploy(with_income=False))


class Deploy(Step[War, dict[str, int] | None], tag="Deploy"):
    with_income: bool = True

    def ask(self, war: War) -> Prompt | None:
        income = reinforcements(war, war.turn) if self.with_income else {}
        if war.this_turn.traded_armies:
            income["cards"] = war.this_turn.traded_armies
        if war.player_is_out or not income:
            return None
        armies = sum(income.values())
        why = listed([f"{count} for {source}" for source, count in income.items()])
        likely = max(front_line(war, war.turn), key=lambda name: war.territories[name].armies)
        return Allocate(
            text=f"{war.turn} places {armies} armies: {why}.",
            short=f"Place {armies} armies",
            actor=war.turn,
            options=army_options(war, war.held_by(war.turn), armies),
            min=armies,
            max=armies,
            default={likely: armies},
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        war.this_turn.traded_armies = 0
        if value:
            place(war, war.turn, value, len(war.held_by(war.turn)) > 1, log)
            war.this_turn.last_territory = max(value, key=value.__getitem__)
