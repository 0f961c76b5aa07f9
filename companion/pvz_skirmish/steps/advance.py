"""The zombies' free advance, and their meals."""

from typing import ClassVar

from companion.kit.events import Log
from companion.kit.orders import NewScene
from companion.kit.prompts import Dice, Roll
from companion.kit.state import Step
from companion.pvz.factions import DICE_COLOURS, PLANTS, ZOMBIES
from companion.pvz.orders import removed
from companion.pvz.rules.throws import Faces
from companion.pvz.steps.asking import roll
from companion.pvz.steps.throw import Throw
from companion.pvz_skirmish import orders
from companion.pvz_skirmish.events import Advanced, Ate
from companion.pvz_skirmish.rules.yard import ADVANCE_ORDER, BITE_HITS_ON, PORCH, SPOTS, STACK, hits
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.texts import questions


class Advance(Step[Skirmish, None], tag="Advance"):
    """P7: the free move. Every group that can step does so together, and then the meals are eaten.

    A group right behind a meal waits for it, so all end where the ruling's order puts them.
    """

    places: list[str] | None = None
    """Of the groups that have yet to advance, unless that is all of them."""

    def play(self, state: Skirmish, value: None, log: Log) -> None:
        state.phase = "advance"
        groups, steps, meals, waiting = 0, Log(), list[str](), list[str]()
        for spot in ADVANCE_ORDER if self.places is None else map(SPOTS.__getitem__, self.places):
            if state.count_at(spot) >= 0 or state.result:
                continue
            ahead = spot.nearer_house
            if state.count_at(ahead) > 0:
                meals.append(spot.name)
            elif ahead.name in meals + waiting:
                waiting.append(spot.name)
            elif not state.count_at(ahead) or ahead.square == PORCH:
                groups += 1
                steps.append(orders.step(spot.name))
                state.step_forward(spot, steps)
        if groups:
            log += [NewScene(), Advanced(groups), *steps]
        if waiting:
            state.push(Advance(waiting))
        state.push(*(step for place in meals for step in (BeginMeal(), Eat(place))))


class BeginMeal(Step[Skirmish, None], tag="BeginMeal"):
    def play(self, state: Skirmish, value: None, log: Log) -> None:
        if state.shambler_throws_for(ZOMBIES):
            log.append(NewScene())


class StepIn(Step[Skirmish, None], tag="StepIn"):
    """Zombies step into the square ahead, if they have cleared it."""

    place: str

    def play(self, state: Skirmish, value: None, log: Log) -> None:
        spot = SPOTS[self.place]
        if state.count_at(spot) < 0 and not state.count_at(spot.nearer_house):
            log.append(orders.step(self.place))
            state.step_forward(spot, log)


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
        return roll(
            questions.meal(spot, dice),
            state.person_for(ZOMBIES),
            [Dice(ZOMBIES, dice, dice, DICE_COLOURS[ZOMBIES])],
            places=(spot.name, meal.name),
            for_shambler=state.shambler_throws_for(ZOMBIES),
            defender=state.player_of(PLANTS),
            topics=("advance", "eating"),
        )

    def land(self, state: Skirmish, faces: Faces, log: Log) -> None:
        meal = SPOTS[self.place].nearer_house
        eaten = min(state.units_at(meal), hits(faces[0], self.hits_on))
        state.note(log, ZOMBIES, Ate(meal.name, faces[0], eaten))
        log += removed(PLANTS, meal.name, eaten, verdict=not state.shambler_throws_for(ZOMBIES))
        state.lose(meal, eaten)
        state.push(StepIn(self.place))

    def instead(self, state: Skirmish, option: str | None, log: Log) -> None:
        """A card or a correction has taken the meal away, so the zombies walk on."""
        state.push(StepIn(self.place))
