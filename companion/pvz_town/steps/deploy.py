"""The start of a turn: units for territories, wagons, regions and coins."""

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.maps import base_reinforcements
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Allocate, Choice, Number, Option, Roll
from companion.kit.state import Step
from companion.kit.words import counted
from companion.pvz.steps.dice_cards import Faces
from companion.pvz.steps.hand import cards_worth, spend
from companion.pvz.steps.throw import Throw
from companion.pvz_town.events import CoinsTraded, Deployed
from companion.pvz_town.maps.checks import TERRITORIES
from companion.pvz_town.state import MOST_WAGONS, Tally, Town
from companion.pvz_town.steps.asking import choice, spread

UNITS_FOR_COINS = {2: 2, 3: 4, 4: 7, 5: 10, 6: 13, 7: 17, 8: 21, 9: 25, 10: 30}
MOST_REGION_BONUS = 60
REGIONS = "regions"
TRADE = Option("trade", "Trade cards", detail="2 to 10 coins, once a turn, before you invade.")


def units_due(tally: Tally, coins: int = 0) -> int:
    base = base_reinforcements(tally.territories + tally.wagons)
    return base + tally.region_bonus + UNITS_FOR_COINS.get(coins, 0)


def working(tally: Tally, coins: int) -> str:
    """How `units_due` came about."""
    territories = counted(tally.territories, "territory", "territories")
    base = base_reinforcements(tally.territories + tally.wagons)
    parts = [f"{base} for {territories} and {counted(tally.wagons, 'wagon')}"]
    if tally.region_bonus:
        parts.append(f"{tally.region_bonus} for regions")
    if coins:
        parts.append(f"{UNITS_FOR_COINS[coins]} for {coins} coins")
    return ", ".join(parts) if parts[1:] else parts[0].removeprefix(f"{base} ")


def trades(state: Town) -> list[int]:
    """P2: the totals of coins that could be traded now. In light tracking, the player knows."""
    if state.now.coins or state.now.has_thrown:
        return []
    if state.shamblers_turn:
        return [
            coins for coins in UNITS_FOR_COINS if cards_worth(state.hand_of(state.faction), coins)
        ]
    if state.is_tracked:
        return [c for c in UNITS_FOR_COINS if c <= 2 * state.most_cards[state.faction]]
    return list(UNITS_FOR_COINS)


def _count(state: Town, text: str, short: str, least: int, most: int, last: int) -> Number:
    """It suggests what they said last turn. In the first round there is nothing to go by."""
    return Number(
        text=text,
        short=short,
        actor=state.turn,
        min=least,
        max=most,
        default=max(least, min(most, last)),
        suggests=state.round > 1,
    )


class CountTerritories(Step[Town, int], tag="CountTerritories"):
    def ask(self, state: Town) -> Number:
        text = f"{state.faction}: how many territories do you hold?"
        short, last = f"{state.faction}: territories?", state.told[state.faction].territories
        return _count(state, text, short, 1, TERRITORIES - 1, last)

    def play(self, state: Town, value: int, log: Log) -> None:
        told = state.told[state.faction]
        told.territories, told.counted = value, True


class CountWagons(Step[Town, int], tag="CountWagons"):
    def ask(self, state: Town) -> Number:
        told = state.told[state.faction]
        most = min(told.territories, len(state.wagons) or MOST_WAGONS)
        text = "How many of them have a station wagon?"
        return _count(state, text, f"{state.faction}: wagons?", 0, most, told.wagons)

    def play(self, state: Town, value: int, log: Log) -> None:
        state.told[state.faction].wagons = value


class CountRegions(Step[Town, int], tag="CountRegions"):
    def ask(self, state: Town) -> Number:
        text = "Add up the bonuses that the board shows for the regions you wholly hold."
        last = state.told[state.faction].region_bonus
        return _count(state, text, "Bonus for whole regions?", 0, MOST_REGION_BONUS, last)

    def play(self, state: Town, value: int, log: Log) -> None:
        state.told[state.faction].region_bonus = value


def counting(state: Town) -> list[Step[Town, int]]:
    """What must be asked before deploying.

    Regions are asked only of whoever had one. Nobody forgets a bonus that they have just won,
    so that is left as an option on `Deploy`.
    """
    if state.is_tracked:
        return []
    steps = [CountTerritories(), CountWagons()]
    return [*steps, CountRegions()] if state.told[state.faction].region_bonus else steps


class Deploy(Step[Town, dict[str, int] | Faces | str | None], tag="Deploy"):
    """The total is worked out when it is asked, so that it follows a correction.

    In light tracking it also takes the answers of the invasions that follow, such as a throw.
    """

    only_for_coins: bool = False

    def ask(self, state: Town) -> Allocate | Roll | None:
        tally, coins = state.tally(state.faction), state.now.coins
        units = units_due(tally, coins)
        if self.only_for_coins:
            more = UNITS_FOR_COINS[coins]
            text = f"Deploy {more} more units for your {coins} coins, making {units} this turn."
            return spread(state, more, text, f"Deploy {more} more")
        text = f"{state.faction}: deploy {units} units ({working(tally, coins)})."
        short = f"{state.faction}: deploy {units}"
        if state.is_tracked:
            later = " You can trade cards next." * bool(trades(state))
            return spread(state, units, text + later, short)
        invading = _invasions(state).ask(state)
        assert invading is not None
        options = [
            Option(DONE, "Deployed"),
            Option(REGIONS, f"Region bonus: {tally.region_bonus}", detail="Change it."),
            *([TRADE] if trades(state) else []),
            *(
                each if each == LEAVE_TO_SHAMBLER else replace(each, rare=each.id != "gnomes")
                for each in invading.options
                if each.id != DONE
            ),
        ]
        text += " Then throw to invade."
        return replace(invading, text=text, short=f"{short}, then throw", options=tuple(options))

    def play(self, state: Town, value: dict[str, int] | Faces | str | None, log: Log) -> None:
        if isinstance(value, dict):
            state.placed_by_hand(self.ask(state), value)
            for name, count in value.items():
                state.units[name] += count
            state.note(log, state.faction, Deployed(state.faction, sum(value.values()), value))
        elif value in (TRADE.id, REGIONS):
            state.push(Trade() if value == TRADE.id else CountRegions(), self)
        elif value is not None:
            units = units_due(state.tally(state.faction), state.now.coins)
            state.note(log, state.faction, Deployed(state.faction, units, {}))
            if value != DONE:
                invasions = _invasions(state)
                del state.stack[state.stack.index(invasions) :]
                state.phase = "invade"
                invasions.play(state, value, log)


def _invasions(state: Town) -> Throw[Town]:
    """The step that waits for this turn's throws, in light tracking."""
    return next(step for step in state.stack if isinstance(step, Throw))


class Trade(Step[Town, str], tag="Trade"):
    def ask(self, state: Town) -> Choice:
        options = [Option(str(c), f"{c} coins: {UNITS_FOR_COINS[c]} units") for c in trades(state)]
        text = "How many coins are on the cards that you trade in?"
        asked = choice(state, text, "How many coins?", [*options, Option(DONE, "No trade")])
        return replace(asked, suggests=False)

    def play(self, state: Town, value: str, log: Log) -> None:
        if value == DONE:
            return
        coins = state.now.coins = int(value)
        if state.shamblers_turn:
            spend(state, cards_worth(state.hand_of(state.faction), coins) or [], log)
        elif state.is_tracked:
            state.most_cards[state.faction] -= (coins + 1) // 2
        state.note(log, state.faction, CoinsTraded(state.faction, coins, UNITS_FOR_COINS[coins]))
        if state.is_tracked:
            state.push(Deploy(only_for_coins=True))
