"""A turn: two dice, upgrades, deploying, the zombies' advance, actions and a card."""

from typing import Any, ClassVar

from companion.kit.events import Log
from companion.kit.game import Step
from companion.kit.prompts import Choice, Dice, Item, Option, Roll, Value
from companion.kit.words import counted
from companion.pvz.cards import TURN_EFFECTS, Card
from companion.pvz.factions import DICE_COLOURS, ZOMBIES, enemy_of
from companion.pvz.hand import DrawForShambler, cards_worth, lay_down, shambler_powers, spend
from companion.pvz.menu import buy
from companion.pvz.state import CHORES
from companion.pvz.throws import Faces, Throw
from companion.pvz.unit_cards import ShamblerPlaysCards
from companion.pvz_skirmish.actions import NextAction, throw_done
from companion.pvz_skirmish.advice import wants_units
from companion.pvz_skirmish.deploy import Deploy
from companion.pvz_skirmish.events import Advanced, Ate, DiceShared, TurnDiceRead
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.yard import (
    ADVANCE_ORDER,
    BITE_HITS_ON,
    PORCH,
    SPOTS,
    STACK,
    hits,
)

STARTING_CARDS = 2


class BeginTurn(Step[Any, Any], tag="BeginTurn"):
    faction: str

    def play(self, state: Skirmish, value: Value, log: Log) -> None:
        faction = state.faction = self.faction
        shambler = state.is_shambler(faction)
        state.turn, state.phase = state.player_of(faction), "roll"
        state.round += faction == ZOMBIES
        state.turns += not shambler
        state.to_deploy = state.actions = 0
        state.acted, state.ground_attack_made, state.may_buy = [], False, True
        for card in state.in_play:
            if card.faction == faction and card.lasting and card.effect in TURN_EFFECTS:
                state.grant(card)
        state.push(
            *[ShamblerShops()] * shambler,
            ThrowForTurn(),
            Deploy(),
            *[Advance(0)] * (faction == ZOMBIES),
            *[ShamblerPlaysCards()] * shambler,
            NextAction(),
            DrawCards(faction, state.rules.cards_a_turn),
            BeginTurn(enemy_of(faction)),
        )


def shambler_wants(state: Skirmish) -> list[Card]:
    """The upgrades that it has yet to buy and knows how to use, the best first."""
    gone = state.in_play + state.used_up
    wanted = [
        card
        for card in state.cards
        if card.faction == ZOMBIES and card.is_upgrade and card not in gone
        if card.effect != "none" and (card.effect != "extra-units" or state.reserves[ZOMBIES])
    ]
    return sorted(wanted, key=lambda card: (not card.lasting, -card.cost))


class ShamblerShops(Step[Any, Any], tag="ShamblerShops"):
    """It buys each upgrade that its coins pay for, and at once uses those that add to a turn."""

    def play(self, state: Skirmish, value: Value, log: Log) -> None:
        for upgrade in shambler_wants(state):
            if payment := cards_worth(state.shambler_hand, upgrade.cost):
                spend(state, payment, log)
                buy(state, upgrade, log)
                state.chores.append(Item(f"Zombies get {upgrade.name}", CHORES, "An upgrade"))
        for card in shambler_powers(state):
            if card.effect in TURN_EFFECTS:
                lay_down(state, card, log)
                state.grant(card)


class ThrowForTurn(Step[Any, Any], tag="ThrowForTurn"):
    def ask(self, state: Skirmish) -> Roll:
        faction, shambler = state.faction, state.is_shambler(state.faction)
        whose = "Shambler's" if shambler else "your"
        draw, cards = "", state.rules.cards_a_turn
        if len(state.players) > 1 and state.turns > 1 and cards:
            draw = f"{enemy_of(faction)}: draw {counted(cards, 'card')}. "
        return Roll(
            text=f"{draw}{state.person_for(faction)}, throw {whose} two dice for the turn.",
            short=f"{draw}{faction}: throw 2 dice",
            actor=state.person_for(faction),
            dice=(Dice(faction, 2, 2, DICE_COLOURS[faction]),),
            for_shambler=shambler and state.rules.shambler_throws,
        )

    def play(self, state: Skirmish, value: Value, log: Log) -> None:
        low, high = sorted(value[0])
        log.append(TurnDiceRead(state.faction, [high, low]))
        state.push(ShareDice(high, low))


class ShareDice(Step[Any, Any], tag="ShareDice"):
    """One die is for units and the other for actions. An option's id is the die for units."""

    high: int
    low: int

    def shares(self, state: Skirmish) -> dict[str, tuple[int, int]]:
        """The units and actions of each. The higher die is no use for units that are not there."""
        shares = {}
        for die, other in (self.high, self.low), (self.low, self.high):
            shares[str(die)] = state.deployable(state.to_deploy + die), state.actions + other
        if shares[str(self.high)][0] == shares[str(self.low)][0]:
            return {str(self.low): shares[str(self.low)]}
        return shares

    def ask(self, state: Skirmish) -> Choice:
        options = tuple(
            Option(die, f"{counted(units, 'unit')}, {counted(actions, 'action')}")
            for die, (units, actions) in self.shares(state).items()
        )
        return Choice(
            text=f"Share out the {self.high} and the {self.low}.",
            actor=state.turn,
            options=options,
            default=options[0 if wants_units(state.yard, state.faction, self.low) else -1].id,
            for_shambler=state.is_shambler(state.faction),
        )

    def play(self, state: Skirmish, value: Value, log: Log) -> None:
        state.to_deploy, state.actions = self.shares(state)[value]
        state.phase = "deploy"
        log.append(DiceShared(state.faction, state.to_deploy, state.actions))


class Advance(Step[Any, Any], tag="Advance"):
    """P7: the free move, from this place in ADVANCE_ORDER on. It pauses for each meal."""

    start: int

    def play(self, state: Skirmish, value: Value, log: Log) -> None:
        state.phase = "advance"
        groups, at = 0, len(log)
        for n, spot in enumerate(ADVANCE_ORDER[self.start :], self.start):
            if state.yard[spot.lane][spot.square] >= 0:
                continue
            ahead = state.count_at(spot.nearer_house)
            if ahead > 0:
                state.push(Eat(spot.name), Advance(n + 1))
                break
            if not ahead or spot.square + 1 == PORCH:
                groups += 1
                state.step_forward(spot, log, tell=True)
                if state.result:
                    break
        if groups:
            log.insert(at, Advanced(groups))


class Eat(Throw, tag="Eat"):
    """P7: not an action and not an attack, so the Plants neither defend nor play cards."""

    kind: ClassVar[str] = "eating"
    hits_on: ClassVar[int] = BITE_HITS_ON

    place: str

    def roll(self, state: Skirmish) -> Roll | None:
        spot = SPOTS[self.place]
        meal, dice = spot.nearer_house, min(STACK, -state.count_at(spot))
        if dice <= 0 or state.count_at(meal) <= 0:
            return None
        throw = f"Throw {counted(dice, 'die', 'dice')}"
        return Roll(
            text=f"The zombies on {spot.name} eat at {meal.name}. {throw}: 4 or more eats one.",
            short=f"Eat {meal.name}: 4 or more",
            actor=state.person_for(ZOMBIES),
            places=(spot.name, meal.name),
            dice=(Dice(ZOMBIES, dice, dice, DICE_COLOURS[ZOMBIES]),),
            for_shambler=state.is_shambler(ZOMBIES) and state.rules.shambler_throws,
        )

    def land(self, state: Skirmish, faces: Faces, log: Log) -> None:
        spot = SPOTS[self.place]
        meal = spot.nearer_house
        eaten = min(state.units_at(meal), hits(faces[0], self.hits_on))
        log.append(Ate(meal.name, faces[0], eaten))
        state.lose(meal, eaten)
        throw_done(state, self, [ZOMBIES])
        if eaten and state.is_shambler(ZOMBIES) and state.rules.shambler_throws:
            state.eaten[meal.name] = state.eaten.get(meal.name, 0) + eaten
        if not state.count_at(meal):
            state.step_forward(spot, log, tell=True)

    def instead(self, state: Skirmish, option: str | None, log: Log) -> None:
        """A card or a correction has taken the meal away, so the zombies walk on."""
        spot = SPOTS[self.place]
        if state.count_at(spot) < 0 and not state.count_at(spot.nearer_house):
            state.step_forward(spot, log, tell=True)


class DrawCards(Step[Any, Any], tag="DrawCards"):
    """People are only reminded: on a checklist if there is one anyway, or by the next prompt.

    Shambler's cards are asked for only if it could use them.
    """

    faction: str
    cards: int

    def play(self, state: Skirmish, value: Value, log: Log) -> None:
        state.actions, state.may_buy, state.acted = 0, False, []
        state.phase = "draw" if state.turn else "setup"
        if not state.is_shambler(self.faction):
            if self.cards and (len(state.players) == 1 or not state.turns):
                text = f"{self.faction}: draw {counted(self.cards, 'card')}"
                state.chores.append(Item(text, "" if state.turns else "Set-up"))
        elif shambler_wants(state) or any(
            card.faction == ZOMBIES and card.effect != "none" and not card.is_upgrade
            for card in state.cards
        ):
            state.push(*[DrawForShambler()] * self.cards)
