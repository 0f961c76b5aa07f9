"""Cards that add, remove or move units. P6: they may bring a place above the stacking limit."""

from collections.abc import Sequence

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.prompts import Choice, Number, Option
from companion.kit.state import Step
from companion.pvz.cards import UNIT_EFFECTS, Card
from companion.pvz.events import UnitsChanged
from companion.pvz.factions import ZOMBIES
from companion.pvz.state import CardStep, Force, PvzState, Use
from companion.pvz.steps.hand import bot_powers, lay_down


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
    for place in filter(None, (use.source, use.target)):
        state.to_do.explain(place, f"The {card.faction} played {card.title}.")
    if use.source and use.target:
        state.to_do.explain(use.target, path=(use.source, use.target))
    state.note(log, card.faction, UnitsChanged(side, *use))
    state.after_card(log)


def _force_at(state: PvzState, place: str) -> Force:
    return next(force for force in state.forces() if force.place == place)


def _where(state: PvzState, card: Card, text: str, forces: Sequence[Force]) -> Choice | None:
    options = tuple(
        Option(
            force.place,
            force.place,
            force.group if len(forces) > 8 else "",
            (force.place,),
            f"{force.side}: {force.units}" if force.units else "",
        )
        for force in forces
    )
    if not options:
        return None
    actor = state.person_for(card.faction)
    return Choice(text=text, actor=actor, options=options, default=options[0].id, suggests=False)


class PickSource(CardStep[str | None], tag="PickSource"):
    card: Card

    def ask(self, state: PvzState) -> Choice | None:
        text = f"{self.card.effect.capitalize()} units from where?"
        return _where(state, self.card, text, sources(state, self.card))

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        if value is not None:
            moves = self.card.effect == "move"
            state.push(PickTarget(self.card, value) if moves else PickUnits(self.card, value, ""))


class PickTarget(CardStep[str | None], tag="PickTarget"):
    card: Card
    source: str

    def ask(self, state: PvzState) -> Choice | None:
        text = f"Move from {self.source} to where?" if self.source else "Add units where?"
        return _where(state, self.card, text, targets(state, self.card, self.source))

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
        return Number(
            text=f"{self.card.effect.capitalize()} how many units?",
            actor=state.person_for(self.card.faction),
            places=tuple(filter(None, (self.source, self.target))),
            min=1,
            max=most,
            default=most if self.card.name else 1,
        )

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
                lay_down(state, card, log)
                state.push(self)
                carry_out(state, card, use._replace(units=units), log)
                return
