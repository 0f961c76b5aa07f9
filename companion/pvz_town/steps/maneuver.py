"""The one move that ends a turn."""

from companion.kit.events import Log
from companion.kit.orders import NewScene
from companion.kit.prompts import DONE, Choice, Notice, Number
from companion.kit.state import Step
from companion.pvz.steps.asking import choice, notice, number
from companion.pvz.texts.names import said
from companion.pvz_town.events import UnitsMoved
from companion.pvz_town.rules.invasions import can_maneuver_from, most_to_move
from companion.pvz_town.state import Town
from companion.pvz_town.steps.territories import move_units, named_in, territory_options, was_chosen
from companion.pvz_town.texts import questions


def skip_maneuver(state: Town) -> None:
    state.stack = [step for step in state.stack if not isinstance(step, Maneuver)]


class Maneuver(Step[Town, str | None], tag="Maneuver"):
    def ask(self, state: Town) -> Choice | Notice:
        if not state.is_tracked:
            return notice(questions.maneuver_unseen(), state.turn, topics=("maneuver",))
        sources = [name for name in state.owners if can_maneuver_from(state, name)]
        options = [said(questions.NO_MANEUVER), *territory_options(state, sources, "from")]
        return choice(questions.maneuver_from(), state.turn, options, topics=("maneuver",))

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value and value != DONE:
            state.push(ManeuverTo(named_in(value)))


class ManeuverTo(Step[Town, str | None], tag="ManeuverTo"):
    source: str

    def ask(self, state: Town) -> Choice | None:
        if not can_maneuver_from(state, self.source):
            return None
        options = territory_options(state, state.connected_to(self.source), "to")
        return choice(
            questions.maneuver_to(self.source), state.turn, options, places=(self.source,)
        )

    def play(self, state: Town, value: str | None, log: Log) -> None:
        state.push(ManeuverUnits(self.source, named_in(value)) if value else Maneuver())


class ManeuverUnits(Step[Town, int | None], tag="ManeuverUnits"):
    source: str
    target: str

    def ask(self, state: Town) -> Number | None:
        places = self.source, self.target
        most = most_to_move(state, *places)
        if not most or self.target not in state.connected_to(self.source):
            return None
        return number(questions.maneuver_units(*places), state.turn, 1, most, most, places=places)

    def play(self, state: Town, value: int | None, log: Log) -> None:
        if value is not None:
            places, is_chosen = (self.source, self.target), was_chosen(state, self.ask(state))
            log += [NewScene()] * state.shamblers_turn
            state.note(log, state.faction, UnitsMoved(state.faction, *places, value))
            move_units(state, *places, value, is_chosen, log)
