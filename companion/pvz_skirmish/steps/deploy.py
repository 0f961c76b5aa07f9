"""Deploying from the reserve."""

from companion.kit.events import Log
from companion.kit.language import translated
from companion.kit.prompts import Allocate, Grid, Option
from companion.kit.state import Step
from companion.pvz import orders
from companion.pvz.factions import PLANTS
from companion.pvz.steps.asking import allocate
from companion.pvz_skirmish.events import Deployed
from companion.pvz_skirmish.rules.advice import deployment
from companion.pvz_skirmish.rules.yard import LANES, PORCH, SPOTS, Spot, room_to_deploy, side_of
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.texts import questions

ROWS = tuple(
    tuple(Spot(lane, square).name for square in reversed(range(PORCH)))
    for lane in range(len(LANES))
)
"""As the lawn lies, with the house on the left."""


def _grid(state: Skirmish) -> Grid:
    grid = Grid(ROWS)
    for row in ROWS:
        for place in row:
            if count := state.count_at(SPOTS[place]):
                (grid.ours if side_of(count) == state.faction else grid.theirs)[place] = abs(count)
    return grid


class Deploy(Step[Skirmish, dict[str, int] | None], tag="Deploy"):
    def ask(self, state: Skirmish) -> Allocate | None:
        faction, units = state.faction, state.deployable(state.to_deploy)
        if not units:
            return None
        options = [
            Option(
                spot.name,
                translated(spot.name),
                questions.lane(spot) if faction == PLANTS else "",
                (spot.name,),
                max=min(room, units),
            )
            for spot, room in room_to_deploy(state.yard, faction).items()
        ]
        default = {spot.name: n for spot, n in deployment(state.yard, faction, units).items()}
        words = questions.deploy(faction, units)
        return allocate(words, state.turn, options, default, grid=_grid(state), topics=("deploy",))

    def play(self, state: Skirmish, value: dict[str, int] | None, log: Log) -> None:
        if not value:
            state.to_deploy = 0
            return
        faction, placed = state.faction, dict(sorted(value.items()))
        done = state.chose_places(self.ask(state), value)
        state.to_deploy = 0
        state.note(log, faction, Deployed(faction, placed))
        for place, units in placed.items():
            state.put(SPOTS[place], faction, state.units_at(SPOTS[place]) + units)
            state.reserves[faction] -= units
        log += orders.in_scenes(orders.added(faction, *each, done=done) for each in placed.items())
