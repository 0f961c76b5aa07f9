"""Deploying, and trading cards for more units."""

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.orders import NewScene
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Allocate, Choice, Option, Roll
from companion.kit.state import Step
from companion.pvz.orders import pay
from companion.pvz.rules.coins import cards_worth
from companion.pvz.rules.throws import Faces
from companion.pvz.steps.asking import choice
from companion.pvz.steps.hand import spend
from companion.pvz.texts.names import said
from companion.pvz_town import orders
from companion.pvz_town.events import CoinsTraded, Deployed
from companion.pvz_town.rules.deployment import UNITS_FOR_COINS, trades, units_due, units_for
from companion.pvz_town.state import Town
from companion.pvz_town.steps.counting import CountRegions
from companion.pvz_town.steps.light import ThrowFreely
from companion.pvz_town.steps.territories import add_units, spread
from companion.pvz_town.texts import questions
from companion.pvz_town.texts.questions import REGIONS, TRADE


class Deploy(Step[Town, dict[str, int] | Faces | str | None], tag="Deploy"):
    """The total is worked out when it is asked, so that it follows a correction.

    In light tracking it also takes the answers of the invasions that follow, such as a throw.
    """

    only_for_coins: bool = False

    def ask(self, state: Town) -> Allocate | Roll | None:
        faction, coins = state.faction, state.now.coins
        units = units_for(state.tally(faction), coins)
        if self.only_for_coins:
            return spread(state, units[-1], questions.deploy_for_coins(faction, units[-1], coins))
        if state.is_tracked:
            words = questions.deploy(faction, *units, "trade" if trades(state) else "")
            return spread(state, sum(units), words, topics=("deploy",))
        words, invading = questions.deploy(faction, *units, "throw"), _invading(state)
        roll = invading.roll(state)
        against, *others = (option for option in roll.options if option.id != DONE)
        options = (
            against,
            *[said(TRADE)] * bool(trades(state)),
            questions.change_region_bonus(state.told[faction].region_bonus),
            *(each if each == LEAVE_TO_SHAMBLER else replace(each, rare=True) for each in others),
            said(questions.DEPLOYED),
        )
        roll = replace(roll, text=words.full, short=words.short, options=options)
        return invading.with_cards(state, roll)

    def play(self, state: Town, value: dict[str, int] | Faces | str | None, log: Log) -> None:
        if isinstance(value, dict):
            state.note(log, state.faction, Deployed(state.faction, sum(value.values()), value))
            add_units(state, value, state.chose_places(self.ask(state), value), log)
        elif value in (TRADE.id, REGIONS):
            state.push(Trade() if value == TRADE.id else CountRegions(), self)
        elif value is not None:
            units = units_due(state.tally(state.faction), state.now.coins)
            state.note(log, state.faction, Deployed(state.faction, units, {}))
            log.append(orders.deployed_unseen(state, units))
            if value != DONE:
                invading = _invading(state)
                del state.stack[state.stack.index(invading) :]
                state.phase = "invade"
                invading.play(state, value, log)


def _invading(state: Town) -> ThrowFreely:
    return next(step for step in state.stack if isinstance(step, ThrowFreely))


class Trade(Step[Town, str], tag="Trade"):
    def ask(self, state: Town) -> Choice:
        options = [Option(str(c), questions.trade(c, UNITS_FOR_COINS[c])) for c in trades(state)]
        options.append(said(questions.NO_TRADE))
        words = questions.how_many_coins()
        return choice(words, state.turn, options, suggests=False, topics=("trading",))

    def play(self, state: Town, value: str, log: Log) -> None:
        if value == DONE:
            return
        faction, coins = state.faction, int(value)
        state.now.coins = coins
        if state.shamblers_turn:
            log.append(NewScene())
            spend(state, cards_worth(state.hand_of(faction), coins) or [], log)
        else:
            log.append(pay(state, faction, coins))
            if state.is_tracked:
                state.most_cards[faction] -= (coins + 1) // 2
        state.note(log, faction, CoinsTraded(faction, coins, UNITS_FOR_COINS[coins]))
        if state.is_tracked:
            log += [NewScene()] * state.shamblers_turn
            state.push(Deploy(only_for_coins=True))
