"""The set-up, and the order of a turn: two dice, upgrades, deploying, actions and a card."""

from companion.kit.events import Log
from companion.kit.orders import NewScene, task
from companion.kit.prompts import Choice, Dice, Option, Roll
from companion.kit.state import Step
from companion.pvz import orders
from companion.pvz.cards import TURN_EFFECTS, Card
from companion.pvz.factions import DICE_COLOURS, FACTIONS, PLANTS, ZOMBIES, enemy_of
from companion.pvz.rules.coins import cards_worth
from companion.pvz.rules.throws import Faces
from companion.pvz.steps.asking import choice, roll
from companion.pvz.steps.hand import DrawForShambler, bot_powers, lay_down, spend
from companion.pvz.steps.play_card import buy
from companion.pvz.steps.unit_cards import ShamblerPlaysCards
from companion.pvz_skirmish.events import DiceShared, TurnDiceRead
from companion.pvz_skirmish.rules.advice import wants_units
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.actions import NextAction
from companion.pvz_skirmish.steps.advance import Advance
from companion.pvz_skirmish.steps.deploy import Deploy
from companion.pvz_skirmish.texts import news, questions

STARTING_CARDS = 2


class SetUp(Step[Skirmish, None], tag="SetUp"):
    def play(self, state: Skirmish, value: None, log: Log) -> None:
        log.append(task(news.take_reserves(state.reserves[PLANTS], state.reserves[ZOMBIES])))
        log.append(task(news.lay_out_cards()))
        state.push(*(DrawCards(faction, STARTING_CARDS) for faction in FACTIONS))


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
        if state.is_shambler(faction):
            log.append(NewScene())
        state.turns += faction in state.people()
        state.zombie_turns += faction == ZOMBIES
        for card in state.in_play:
            if card.faction == faction and card.lasting and card.effect in TURN_EFFECTS:
                state.grant(card)
        state.push(
            ShamblerPlaysCards(faction), NextAction(), DrawCards(faction, state.rules.cards_a_turn)
        )
        if faction == ZOMBIES:
            state.push(Advance())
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
                log.append(NewScene())
        for card in bot_powers(state, faction):
            if card.effect in TURN_EFFECTS:
                lay_down(state, card, log)
                state.grant(card)
                log.append(NewScene())


class ThrowForTurn(Step[Skirmish, Faces], tag="ThrowForTurn"):
    def ask(self, state: Skirmish) -> Roll:
        faction = state.faction
        return roll(
            questions.turn_dice(state.turn, state.is_shambler(faction)),
            state.person_for(faction),
            [Dice(faction, 2, 2, DICE_COLOURS[faction])],
            for_shambler=state.shambler_throws_for(faction),
            topics=("yard", "turn") if state.round == 1 else ("cards", "upgrades"),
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
        options = [Option(die, questions.share(*each)) for die, each in self.shares(state).items()]
        default = options[0 if wants_units(state.yard, state.faction, self.low) else -1].id
        return choice(questions.which_share(), state.turn, options, default, topics=("turn",))

    def play(self, state: Skirmish, value: str, log: Log) -> None:
        state.to_deploy, state.actions = self.shares(state)[value]
        state.phase = "deploy"
        log.append(DiceShared(state.faction, state.to_deploy, state.actions))


class DrawCards(Step[Skirmish, None], tag="DrawCards"):
    faction: str
    cards: int

    def play(self, state: Skirmish, value: None, log: Log) -> None:
        state.actions, state.may_buy, state.acted = 0, False, []
        state.phase = "draw" if state.turn else "setup"
        if state.is_shambler(self.faction):
            if bot_draws(state, self.faction):
                state.push(*[DrawForShambler(self.faction)] * self.cards)
        elif self.cards:
            log += [NewScene(), orders.draw(state, self.faction, self.cards)]
