"""Reinforcements and forced trades, with full tracking."""

from collections.abc import Sequence

from companion.kit.events import Log
from companion.kit.maps import base_reinforcements
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import DONE, Allocate, Choice, Option, Prompt
from companion.kit.state import Step
from companion.zombie_risk.events import Placed
from companion.zombie_risk.rules.figures import army_of
from companion.zombie_risk.rules.hands import SET
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.cards import ShowSet, trade_option
from companion.zombie_risk.texts import labels, questions

MUST_TRADE = 5
MUST_TRADE_AT_ONCE = 6


def reinforcements(war: War, player: str) -> tuple[int, dict[str, int]]:
    """The armies for land, and for each whole continent. Z16: a fallen one counts for nothing."""
    lost = {name for each in war.fallen for name in war.world.regions[each].territories}
    held = set(war.held_by(player)) - lost
    bonuses = {name: war.world.regions[name].bonus for name in war.world.regions_within(held)}
    return base_reinforcements(len(held)), bonuses


def army_options(war: War, names: Sequence[str], most: int) -> tuple[Option, ...]:
    continent = war.world.region_of()
    options = []
    for name in names:
        there = labels.standing(war.territories[name].armies, war.territories[name].zombies)
        about = labels.place(name), labels.place(continent[name]), (name,), there
        options.append(Option(name, *about, max=most))
    return tuple(options)


def front_line(war: War, player: str) -> list[str]:
    return [
        name
        for name in war.held_by(player)
        if any(war.territories[other].owner != player for other in war.world.neighbours[name])
    ] or war.held_by(player)


def place(war: War, player: str, armies: dict[str, int], was_chosen: bool, log: Log) -> None:
    """A person who chose where each army goes needs no telling."""
    done = was_chosen and war.plays(player) == "person"
    if not done:
        log.append(NewScene())
    log.append(Placed(player, armies))
    for name, count in armies.items():
        territory = war.territories[name]
        territory.armies += count
        log.append(Order("add", army_of(war, territory.owner), name, count, done=done))


class OfferTrade(Step[War, str | None], tag="OfferTrade"):
    """At the start of a turn, five cards force a trade and three allow one."""

    def ask(self, war: War) -> Prompt | None:
        cards = war.humans[war.turn].cards
        if war.player_is_out or cards < SET:
            return None
        trade, keep = trade_option(war), Option(DONE, labels.keep_cards())
        return Choice(
            **questions.offer_trade(war.turn, cards),
            topics=("cards",),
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
        land, bonuses = reinforcements(war, war.turn) if self.with_income else (0, {})
        cards = war.this_turn.traded_armies
        armies = land + sum(bonuses.values()) + cards
        if war.player_is_out or not armies:
            return None
        likely = max(front_line(war, war.turn), key=lambda name: war.territories[name].armies)
        return Allocate(
            **questions.deploy(war.turn, land, bonuses, cards),
            topics=("reinforce",),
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
