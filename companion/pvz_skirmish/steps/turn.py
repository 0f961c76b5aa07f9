"""A turn: two dice, upgrades, deploying, the zombies' advance, actions and a card."""

from typing import ClassVar

from companion.kit.events import Log
from companion.kit.prompts import Choice, Dice, Item, Option, Roll
from companion.kit.state import Step
from companion.kit.words import counted
from companion.pvz.cards import TURN_EFFECTS, Card
from companion.pvz.factions import DICE_COLOURS, FACTIONS, PLANTS, ZOMBIES, enemy_of
from companion.pvz.steps.dice_cards import Faces
from companion.pvz.steps.hand import DrawForShambler, bot_powers, cards_worth, lay_down, spend
from companion.pvz.steps.play_card import buy
from companion.pvz.steps.throw import Throw
from companion.pvz.steps.unit_cards import ShamblerPlaysCards
from companion.pvz_skirmish.events import Advanced, Ate, DiceShared, Stepped, TurnDiceRead
from companion.pvz_skirmish.rules.advice import wants_units
from companion.pvz_skirmish.rules.yard import (
    ADVANCE_ORDER,
    BITE_HITS_ON,
    PORCH,
    SPOTS,
    STACK,
    hits,
)
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.actions import NextAction, StepIn, throw_done
from companion.pvz_skirmish.steps.deploy import Deploy

STARTING_CARDS = 2


class BeginTurn(Step[Skirmish, None], tag="BeginTurn"):
    faction: str

    def play(self, state: Skirmish, value: None, log: Log) -> None:
        faction = state.faction = self.faction
        state.turn, state.phase = state.player_of(faction), "roll"
        state.round += faction == ZOMBIES
        state.to_deploy = state.actions = 0
        state.acted, state.ground_attack_made, state.may_buy = [], False, True
        state.push(BeginTurn(enemy_of(faction)))
        if state.has_left(faction):
            return
        state.turns += faction in state.people()
        state.zombie_turns += faction == ZOMBIES
        for card in state.in_play:
            if card.faction == faction and card.lasting and card.effect in TURN_EFFECTS:
                state.grant(card)
        state.push(
            ShamblerPlaysCards(faction), NextAction(), DrawCards(faction, state.rules.cards_a_turn)
        )
        if faction == ZOMBIES:
            state.push(Advance(0))
        state.push(ShamblerShops(), ThrowForTurn(), Deploy())


def wanted_upgrades(state: Skirmish, faction: str) -> list[Card]:
    """Those that a bot has yet to buy and knows how to use, the best first."""
    gone = state.in_play + state.used_up
    wanted = [
        card
        for card in state.cards
        if card.faction == faction and card.is_upgrade and card not in gone
        if card.effect != "none" and (card.effect != "extra-units" or state.reserves[faction])
    ]
    return sorted(wanted, key=lambda card: (not card.lasting, -card.cost))


def bot_draws(state: Skirmish, faction: str) -> bool:
    """Whether a bot's cards are asked for. Coins buy nothing here but upgrades."""
    powers = (card for card in state.cards if card.effect != "none" and not card.is_upgrade)
    could_use = any(card.faction == faction for card in powers) or wanted_upgrades(state, faction)
    return bool(could_use) or (state.rules.bots_draw and bool(state.people()))


class ShamblerShops(Step[Skirmish, None], tag="ShamblerShops"):
    """A bot buys each upgrade that its coins pay for, and at once uses those that add to a turn."""

    def play(self, state: Skirmish, value: None, log: Log) -> None:
        faction = state.faction
        if not state.is_shambler(faction):
            return
        for upgrade in wanted_upgrades(state, faction):
            if payment := cards_worth(state.hand_of(faction), upgrade.cost):
                spend(state, payment, log)
                buy(state, upgrade, log)
                state.add_card_task(faction, f"take {upgrade.name}", "An upgrade")
        for card in bot_powers(state, faction):
            if card.effect in TURN_EFFECTS:
                lay_down(state, card, log)
                state.grant(card)


class ThrowForTurn(Step[Skirmish, Faces], tag="ThrowForTurn"):
    def ask(self, state: Skirmish) -> Roll:
        faction = state.faction
        whose = f"{state.turn}'s" if state.is_shambler(faction) else "your"
        draw, cards = "", state.rules.cards_a_turn
        if len(state.people()) == len(FACTIONS) and state.turns > 1 and cards:
            draw = f"{enemy_of(faction)}: draw {counted(cards, 'card')}. "
        return Roll(
            text=f"{draw}{state.person_for(faction)}, throw {whose} two dice for the turn.",
            short=f"{draw}{faction}: throw 2 dice",
            actor=state.person_for(faction),
            dice=(Dice(faction, 2, 2, DICE_COLOURS[faction]),),
            for_shambler=state.shambler_throws_for(faction),
        )

    def play(self, state: Skirmish, value: Faces, log: Log) -> None:
        low, high = sorted(value[0])
        log.append(TurnDiceRead(state.faction, [high, low]))
        state.push(ShareDice(high, low))


class ShareDice(Step[Skirmish, str], tag="ShareDice"):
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
        )

    def play(self, state: Skirmish, value: str, log: Log) -> None:
        state.to_deploy, state.actions = self.shares(state)[value]
        state.phase = "deploy"
        log.append(DiceShared(state.faction, state.to_deploy, state.actions))


class Advance(Step[Skirmish, None], tag="Advance"):
    """P7: the free move, from this place in ADVANCE_ORDER on. It pauses for each meal."""

    start: int

    def play(self, state: Skirmish, value: None, log: Log) -> None:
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
                if state.is_shambler(ZOMBIES):
                    log.append(Stepped(spot.name, spot.nearer_house.name))
                state.step_forward(spot, log)
                if state.result:
                    break
        if groups:
            log.insert(at, Advanced(groups))


class Eat(Throw[Skirmish], tag="Eat"):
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
            for_shambler=state.shambler_throws_for(ZOMBIES),
            defender=state.player_of(PLANTS),
        )

    def land(self, state: Skirmish, faces: Faces, log: Log) -> None:
        spot = SPOTS[self.place]
        meal = spot.nearer_house
        eaten = min(state.units_at(meal), hits(faces[0], self.hits_on))
        unasked = state.shambler_throws_for(ZOMBIES)
        state.note(log, ZOMBIES, Ate(meal.name, faces[0], eaten, unasked))
        state.lose(meal, eaten)
        throw_done(state, self, [ZOMBIES])
        state.push(StepIn(self.place))

    def instead(self, state: Skirmish, option: str | None, log: Log) -> None:
        """A card or a correction has taken the meal away, so the zombies walk on."""
        state.push(StepIn(self.place))


class DrawCards(Step[Skirmish, None], tag="DrawCards"):
    """People are only reminded: on a checklist if there is one anyway, or by the next prompt."""

    faction: str
    cards: int

    def play(self, state: Skirmish, value: None, log: Log) -> None:
        state.actions, state.may_buy, state.acted = 0, False, []
        state.phase = "draw" if state.turn else "setup"
        if state.is_shambler(self.faction):
            if bot_draws(state, self.faction):
                state.push(*[DrawForShambler(self.faction)] * self.cards)
        elif self.cards and (state.people() == [self.faction] or not state.turn):
            text = f"{self.faction}: draw {counted(self.cards, 'card')}"
            state.to_do.add(Item(text, "" if state.turn else "Set-up"))
