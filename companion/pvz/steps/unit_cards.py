"""Cards that add, remove or move units. P6: they may bring a place above the stacking limit."""

from collections.abc import Sequence

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.language import translated
from companion.kit.orders import NewScene
from companion.kit.prompts import Choice, Number, Option
from companion.kit.state import Step
from companion.kit.words import Words
from companion.pvz import orders
from companion.pvz.cards import UNIT_EFFECTS, Card
from companion.pvz.events import UnitsChanged
from companion.pvz.factions import ZOMBIES
from companion.pvz.state import CardStep, Force, PvzState, Use
from companion.pvz.steps.asking import choice, number
from companion.pvz.steps.hand import bot_powers, lay_down
from companion.pvz.texts import names, questions


def sources(state: PvzState, card: Card) -> list[Force]:
    """Where it could take units from. A card that was not entered may take anyone's."""
    forces = [force for force in state.forces() if force.units > state.stays_home]
    if card.whose != "either":
        forces = [f for f in forces if (f.side == card.faction) == (card.effect == "move")]
    if card.effect == "move":
        return [f for f in forces if state.room_for(f.side, f.place, card.reach)]
    return forces


def targets(state: PvzState, card: Card, source: str) -> list[Force]:
    if card.effect == "add":
        return state.room_for(card.faction) if state.spare_units(card.faction) else []
    force = _force_at(state, source)
    return state.room_for(force.side, source, card.reach) if force.units else []


def has_a_use(state: PvzState, card: Card) -> bool:
    return bool(targets(state, card, "") if card.effect == "add" else sources(state, card))


def most_units(state: PvzState, card: Card, source: str, target: str) -> int:
    """0 if the board no longer allows it."""
    most = min(card.amount, state.spare_units(card.faction))
    if source:
        most = min(card.amount, _force_at(state, source).units - state.stays_home)
    if target:
        room = [f for f in targets(state, card, source) if f.place == target]
        most = min(most, MOST_UNITS - room[0].units) if room else 0
    return max(0, most)


def carry_out(state: PvzState, card: Card, use: Use, log: Log) -> None:
    side = _force_at(state, use.source).side if use.source else card.faction
    state.before_card(side, use)
    if use.source:
        state.set_force(use.source, side, _force_at(state, use.source).units - use.units)
    if use.target:
        state.set_force(use.target, side, _force_at(state, use.target).units + use.units)
    state.note(log, card.faction, UnitsChanged(side, *use))
    if use.source and use.target:
        log.append(orders.moved(side, *use))
    elif use.source:
        log += orders.removed(side, use.source, use.units)
    else:
        log.append(orders.added(side, use.target, use.units))
    state.after_card(log)


def _force_at(state: PvzState, place: str) -> Force:
    return next(force for force in state.forces() if force.place == place)


def _where(state: PvzState, card: Card, words: Words, forces: Sequence[Force]) -> Choice | None:
    options = [
        Option(
            force.place,
            translated(force.place),
            force.group if len(forces) > 8 else "",
            (force.place,),
            names.pieces(force.side, force.units) if force.units else "",
        )
        for force in forces
    ]
    actor = state.person_for(card.faction)
    return choice(words, actor, options, suggests=False) if options else None


class PickSource(CardStep[str | None], tag="PickSource"):
    card: Card

    def ask(self, state: PvzState) -> Choice | None:
        return _where(state, self.card, questions.units_from(self.card), sources(state, self.card))

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        if value is not None:
            moves = self.card.effect == "move"
            state.push(PickTarget(self.card, value) if moves else PickUnits(self.card, value, ""))


class PickTarget(CardStep[str | None], tag="PickTarget"):
    card: Card
    source: str

    def ask(self, state: PvzState) -> Choice | None:
        words = questions.units_to(self.source)
        return _where(state, self.card, words, targets(state, self.card, self.source))

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        if value is not None:
            state.push(PickUnits(self.card, self.source, value))


class PickUnits(CardStep[int | None], tag="PickUnits"):
    card: Card
    source: str
    target: str

    def ask(self, state: PvzState) -> Number | None:
        most = most_units(state, self.card, self.source, self.target)
        if not most:
            return None
        actor, is_entered = state.person_for(self.card.faction), bool(self.card.name)
        about = {"places": tuple(filter(None, (self.source, self.target))), "suggests": is_entered}
        return number(questions.how_many_units(), actor, 1, most, most * is_entered, **about)

    def play(self, state: PvzState, value: int | None, log: Log) -> None:
        if value is not None:
            carry_out(state, self.card, Use(self.source, self.target, value), log)


class ShamblerPlaysCards(Step[PvzState, None], tag="ShamblerPlaysCards"):
    """Push this in a bot's turn. It plays each card for which `best_use` finds a place."""

    faction: str = ZOMBIES

    def play(self, state: PvzState, value: None, log: Log) -> None:
        for card in bot_powers(state, self.faction):
            use = state.best_use(card) if card.effect in UNIT_EFFECTS else None
            units = min(use.units, most_units(state, card, use.source, use.target)) if use else 0
            if use and units > 0:
                log.append(NewScene())
                lay_down(state, card, log)
                state.push(self)
                carry_out(state, card, use._replace(units=units), log)
                return
