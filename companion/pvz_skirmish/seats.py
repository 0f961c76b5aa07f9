"""What follows when a seat of the skirmish changes hands."""

from companion.kit.events import Log
from companion.pvz.steps.hand import ShowHand
from companion.pvz_skirmish.state import Skirmish


def player_changed(state: Skirmish, faction: str, log: Log) -> None:
    if state.is_shambler(faction) and state.people():
        state.push(ShowHand(faction))
    state.check_ending(log)
