"""The order of a turn, and its end: an objective or a card, then one maneuver."""

from typing import Any

from companion.kit.events import Log
from companion.kit.game import Step
from companion.kit.prompts import DONE, Choice, Item, Notice, Number, Option, Value
from companion.pvz.factions import enemy_of
from companion.pvz.hand import MOST_IN_HAND, DrawForShambler
from companion.pvz.unit_cards import ShamblerPlaysCards
from companion.pvz_town.asking import choice, named_in, territory_options
from companion.pvz_town.deployment import Deploy, counting
from companion.pvz_town.events import CardEarned, ObjectiveCollected, TurnBegan, UnitsMoved
from companion.pvz_town.invasion import ChooseInvasion, ThrowFreely, most_to_move, move
from companion.pvz_town.objectives import is_achieved, named_territories, unclaimed
from companion.pvz_town.state import Town, Turn

CARD = Option("card", "Draw a card", detail="If you conquered a territory this turn.")
OBJECTIVE = Option("objective", "An objective", detail="One that you have achieved. No card.")
NEITHER = Option(DONE, "Neither")


class BeginTurn(Step[Any, Any], tag="BeginTurn"):
    faction: str
    opens_round: bool = True

    def play(self, state: Town, value: Value, log: Log) -> None:
        state.now, state.turn = Turn(self.faction), state.player_of(self.faction)
        state.round += self.opens_round
        state.turns += not state.shamblers_turn
        state.phase = "deploy"
        log.append(TurnBegan(self.faction, state.round))
        state.push(
            *counting(state),
            Deploy(),
            *[ShamblerPlaysCards()] * state.shamblers_turn,
            BeginPhase("invade"),
            ChooseInvasion() if state.is_tracked else ThrowFreely(),
            BeginPhase("collect"),
            Collect(),
            BeginPhase("maneuver"),
            Maneuver(),
            BeginTurn(enemy_of(self.faction), not self.opens_round),
        )
        state.end_if_won()


class BeginPhase(Step[Any, Any], tag="BeginPhase"):
    phase: str

    def play(self, state: Town, value: Value, log: Log) -> None:
        state.phase = self.phase


class Collect(Step[Any, Any], tag="Collect"):
    """P3: one objective, or one card if a territory was conquered, and never both."""

    def ask(self, state: Town) -> Choice | None:
        text, short = "Collect an objective or a card?", "Objective or card?"
        if state.is_tracked:
            otherwise = CARD if state.now.has_conquered else NEITHER
            return choice(state, text, short, [*_achieved(state), otherwise, *_unchecked(state)])
        if state.rules.is_domination:
            return None
        likely = CARD if state.now.has_conquered else NEITHER
        return choice(state, text, short, [OBJECTIVE, CARD, NEITHER], likely.id)

    def play(self, state: Town, value: Value, log: Log) -> None:
        if value == CARD.id:
            _draw_card(state, log)
        elif value not in (None, DONE):
            _collect(state, named_in(value), log)


def _achieved(state: Town) -> list[Option]:
    return [
        Option(f"objective:{each.name}", each.name, detail=_where(named_territories(state, each)))
        for each in unclaimed(state)
        if is_achieved(state, each, state.faction)
    ]


def _where(names: list[str]) -> str:
    return f"Achieved: you hold {', '.join(names)}." if names else "Achieved."


def _unchecked(state: Town) -> list[Option]:
    """Only a person can say that they have achieved one of these."""
    return [
        Option(f"objective:{each.name}", each.name, detail="Shambler takes your word for it.")
        for each in unclaimed(state)
        if not each.is_checked and not state.shamblers_turn
    ]


def _draw_card(state: Town, log: Log) -> None:
    if state.shamblers_turn:
        state.push(DrawForShambler())
        return
    log.append(CardEarned(state.faction))
    if state.is_tracked:
        state.most_cards[state.faction] = min(MOST_IN_HAND, state.most_cards[state.faction] + 1)
        state.reminders.append(Item(f"{state.faction}: draw a card", "Cards", "For your conquest"))


def _collect(state: Town, objective: str, log: Log) -> None:
    if state.is_tracked:
        state.objectives[objective] = state.faction
    else:
        state.told[state.faction].objectives += 1
    if state.shamblers_turn:
        state.reminders.append(Item(f"Give Shambler: {objective}", "Objectives"))
    log.append(ObjectiveCollected(state.faction, objective, state.tally(state.faction).objectives))
    state.end_if_won()


def can_maneuver_from(state: Town, name: str) -> bool:
    has_way_out = len(state.foreign_neighbours(name)) < len(state.chart.map.neighbours[name])
    return state.owners[name] == state.faction and state.units[name] > 1 and has_way_out


class Maneuver(Step[Any, Any], tag="Maneuver"):
    def ask(self, state: Town) -> Choice | Notice:
        if not state.is_tracked:
            card = "Draw a card if you conquered a territory. " * state.rules.is_domination
            return Notice(
                text=f"{card}You may move units once, through your own territories, leaving one "
                "behind. Then end your turn.",
                short="Card if you conquered; one maneuver" if card else "One maneuver, then OK",
                actor=state.turn,
            )
        sources = [name for name in state.owners if can_maneuver_from(state, name)]
        options = [Option(DONE, "End turn"), *territory_options(state, sources, "from")]
        return choice(state, "Maneuver from where?", "", options)

    def play(self, state: Town, value: Value, log: Log) -> None:
        if value not in (None, DONE):
            state.push(ManeuverTo(named_in(value)))


class ManeuverTo(Step[Any, Any], tag="ManeuverTo"):
    source: str

    def ask(self, state: Town) -> Choice | None:
        if not can_maneuver_from(state, self.source):
            return None
        options = territory_options(state, state.connected_to(self.source), "to")
        text = f"From {self.source} to where?"
        return choice(state, text, "", options, places=(self.source,))

    def play(self, state: Town, value: Value, log: Log) -> None:
        state.push(ManeuverUnits(self.source, named_in(value)) if value else Maneuver())


class ManeuverUnits(Step[Any, Any], tag="ManeuverUnits"):
    source: str
    target: str

    def ask(self, state: Town) -> Number | None:
        most = most_to_move(state, self.source, self.target)
        if not most or self.target not in state.connected_to(self.source):
            return None
        return Number(
            text=f"How many move from {self.source} to {self.target}?",
            short=f"How many to {self.target}?",
            actor=state.turn,
            for_shambler=state.shamblers_turn,
            places=(self.source, self.target),
            min=1,
            max=most,
            default=most,
        )

    def play(self, state: Town, value: Value, log: Log) -> None:
        if value is not None:
            move(state, self.source, self.target, value, log)
            log.append(UnitsMoved(state.faction, self.source, self.target, value))
