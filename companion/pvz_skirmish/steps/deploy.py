"""Deploying from the reserve."""

from companion.kit.events import Log
from companion.kit.prompts import Allocate, Option
from companion.kit.state import Step
from companion.pvz.factions import PLANTS, pieces
from companion.pvz_skirmish.events import Deployed
from companion.pvz_skirmish.rules.advice import deployment
from companion.pvz_skirmish.rules.yard import SPOTS, STACK, room_to_deploy
from companion.pvz_skirmish.state import Skirmish


class Deploy(Step[Skirmish, dict[str, int] | None], tag="Deploy"):
    def ask(self, state: Skirmish) -> Allocate | None:
        faction, units = state.faction, state.deployable(state.to_deploy)
        if not units:
            return None
        options = tuple(
            Option(
                spot.name,
                spot.name,
                spot.lane_name if faction == PLANTS else "",
                (spot.name,),
                max=min(room, units),
            )
            for spot, room in room_to_deploy(state.yard, faction).items()
        )
        return Allocate(
            text=f"Deploy {pieces(faction, units)}, up to {STACK} in a square.",
            short=f"Deploy {pieces(faction, units)}",
            actor=state.turn,
            options=options,
            min=units,
            max=units,
            default={s.name: n for s, n in deployment(state.yard, faction, units).items()},
        )

    def play(self, state: Skirmish, value: dict[str, int] | None, log: Log) -> None:
        state.placed_by_hand(self.ask(state), value)
        state.to_deploy = 0
        if not value:
            return
        placed = dict(sorted(value.items()))
        for place, units in placed.items():
            standing = state.units_at(SPOTS[place])
            state.put(SPOTS[place], state.faction, standing + units)
            state.reserves[state.faction] -= units
        state.note(log, state.faction, Deployed(state.faction, placed))
