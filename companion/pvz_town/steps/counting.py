"""What light tracking must be told: before deploying, and for the standings."""

from companion.kit.events import Log
from companion.kit.prompts import Choice, Number, Option
from companion.kit.state import Step
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES, enemy_of
from companion.pvz.steps.asking import choice, number
from companion.pvz_town.maps.checks import TERRITORIES
from companion.pvz_town.rules.deployment import MOST_REGION_BONUS, must_hold_a_region
from companion.pvz_town.state import MOST_WAGONS, Town
from companion.pvz_town.texts import questions

LIKELY_TO_HOLD_A_REGION = TERRITORIES // 2


def _on_the_board(state: Town, part: str) -> int:
    return TERRITORIES if part == "territories" else len(state.wagons) or MOST_WAGONS


def _count(state: Town, part: str, least: int, most: int) -> Number:
    """Only the table knows it. What they said last turn is where the screens start from."""
    words, last = questions.how_many(part, state.faction), getattr(state.told[state.faction], part)
    return number(words, state.turn, least, most, last, suggests=False, topics=("deploy",))


class CountTerritories(Step[Town, int], tag="CountTerritories"):
    def ask(self, state: Town) -> Number:
        return _count(state, "territories", 1, TERRITORIES - 1)

    def play(self, state: Town, value: int, log: Log) -> None:
        told = state.told[state.faction]
        state.now.has_grown |= value > told.territories
        told.territories, told.counted = value, True
        state.push(QuerySum("territories"))


class CountWagons(Step[Town, int], tag="CountWagons"):
    """The regions are asked for next only where one is likely, as `Deploy` also offers them."""

    def ask(self, state: Town) -> Number:
        most = min(state.told[state.faction].territories, _on_the_board(state, "wagons"))
        return _count(state, "wagons", 0, most)

    def play(self, state: Town, value: int, log: Log) -> None:
        told = state.told[state.faction]
        told.wagons = value
        is_likely = state.now.has_grown and told.territories >= LIKELY_TO_HOLD_A_REGION
        asks = told.region_bonus or is_likely or must_hold_a_region(told.territories)
        if asks and CountRegions() not in state.stack:
            state.push(CountRegions())
        state.push(QuerySum("wagons"))


class CountRegions(Step[Town, int], tag="CountRegions"):
    def ask(self, state: Town) -> Number:
        told, words = state.told[state.faction], questions.region_bonus()
        least, last = int(must_hold_a_region(told.territories)), told.region_bonus
        return number(words, state.turn, least, MOST_REGION_BONUS, last, suggests=False)

    def play(self, state: Town, value: int, log: Log) -> None:
        state.told[state.faction].region_bonus = value


class QuerySum(Step[Town, str | None], tag="QuerySum"):
    """The other side can only have gained since it counted, so both counts must fit."""

    part: str

    def ask(self, state: Town) -> Choice | None:
        other, most = enemy_of(state.faction), _on_the_board(state, self.part)
        counts = [(side, getattr(state.told[side], self.part)) for side in (state.faction, other)]
        if not state.told[other].counted or state.has_left(other):
            return None
        if sum(count for _, count in counts) <= most:
            return None
        options = [Option(side, questions.count_of(side, count)) for side, count in counts]
        return choice(questions.too_many(counts, most), state.turn, options, suggests=False)

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value == state.faction:
            state.push(CountTerritories() if self.part == "territories" else CountWagons())
        elif value:
            state.push(Recount(value, self.part))


class Recount(Step[Town, int], tag="Recount"):
    """One side's count, within what the other's leaves."""

    faction: str
    part: str

    def ask(self, state: Town) -> Number:
        least, others = int(self.part == "territories"), state.told[enemy_of(self.faction)]
        most = max(least, _on_the_board(state, self.part) - getattr(others, self.part))
        words, actor = questions.how_many(self.part, self.faction), state.person_for(self.faction)
        return number(words, actor, least, most, most, suggests=False)

    def play(self, state: Town, value: int, log: Log) -> None:
        setattr(state.told[self.faction], self.part, value)


class CountAtTheEnd(Step[Town, int], tag="CountAtTheEnd"):
    """The last counts are from before a turn's invasions, so they are asked again."""

    def ask(self, state: Town) -> Number:
        words, last = questions.how_many("territories", PLANTS), state.told[PLANTS].territories
        return number(words, state.person_for(PLANTS), 1, TERRITORIES - 1, last, suggests=False)

    def play(self, state: Town, value: int, log: Log) -> None:
        state.told[PLANTS].territories = value
        state.push(Recount(ZOMBIES, "territories"))


def for_the_standings(state: Town) -> list[Step[Town, int]]:
    is_close = len({state.tally(side).objectives for side in FACTIONS}) == 1
    asks = is_close and not state.is_tracked and not any(map(state.has_left, FACTIONS))
    return [CountAtTheEnd()] if asks else []
