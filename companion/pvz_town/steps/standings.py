"""Calling it a night in town."""

from companion.kit.events import Log
from companion.kit.prompts import Number
from companion.kit.state import Step
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES
from companion.pvz_town.maps.checks import TERRITORIES
from companion.pvz_town.state import Town

RULE = "Whoever has more objectives wins, or else whoever holds more territories."


class CountAtTheEnd(Step[Town, int | None], tag="CountAtTheEnd"):
    """Light tracking's last count is from before a turn's invasions, so it is asked again."""

    faction: str

    def ask(self, state: Town) -> Number | None:
        plants, zombies = (state.tally(side) for side in FACTIONS)
        is_close = plants.objectives == zombies.objectives and not any(
            map(state.has_left, FACTIONS)
        )
        if state.is_tracked or not is_close:
            return None
        most = TERRITORIES - (plants.territories if self.faction == ZOMBIES else 1)
        return Number(
            text=f"For the standings: how many territories do the {self.faction} hold?",
            short=f"{self.faction}: territories?",
            actor=state.person_for(self.faction),
            min=1,
            max=max(1, most),
            default=max(1, min(most, state.told[self.faction].territories)),
            suggests=False,
        )

    def play(self, state: Town, value: int | None, log: Log) -> None:
        if value is not None:
            state.told[self.faction].territories = value
        if self.faction == PLANTS:
            state.push(CountAtTheEnd(ZOMBIES))
            return
        plants, zombies = tallies = [state.tally(side) for side in FACTIONS]
        if plants.objectives != zombies.objectives:
            how = f"Objectives: Plants {plants.objectives}, Zombies {zombies.objectives}."
        else:
            how = f"Territories: Plants {plants.territories}, Zombies {zombies.territories}."
        scores = [(tally.objectives, tally.territories) for tally in tallies]
        state.end_on(dict(zip(FACTIONS, scores, strict=True)), how, log)
