"""Who plays which side, and what follows when somebody leaves, comes back or turns up late."""

from companion.kit.errors import Refused
from companion.kit.seats import Seat, with_seat
from companion.kit.setup import SHAMBLER
from companion.zombie_plague.options import Rules
from companion.zombie_plague.state import Human, Plague
from companion.zombie_plague.steps.arrivals import PlaceHorde, PlaceHuman
from companion.zombie_plague.steps.human_turn import HumanTurn
from companion.zombie_plague.steps.zombie_turn import ZombieTurn

HORDE_COLOUR = "Grey"


def all_seats(seats: list[Seat], rules: Rules) -> list[Seat]:
    return seats if rules.zombie_players else with_seat(seats, SHAMBLER, HORDE_COLOUR, "bot")


def sides(players: list[str], rules: Rules) -> tuple[list[str], list[str]]:
    """The humans, and the zombies' seats. The first player is a human, and alone plays both."""
    humans = players[: max(1, len(players) - rules.zombie_players)]
    if not rules.zombie_players:
        return humans, [SHAMBLER]
    return humans, players[len(humans) :] or list(humans)


def seat_changed(state: Plague, before: Seat | None, after: Seat) -> None:
    """Shambler moves the zombies of a player who has left, so only a human's seat needs work."""
    if before is None:
        state.humans.append(Human(after.name))
        if state.phase == "humans":
            state.stack.insert(just_before(state, ZombieTurn), HumanTurn(after.name))
    human = next((human for human in state.humans if human.name == after.name), None)
    if human is None:
        return
    if after.plays == "nobody" and human in state.in_play:
        if len(state.in_play) == 1:
            raise Refused(f"{human.name} is the last human. Seat a bot there, or call it a night.")
        human.fate, human.car_ap = "left", 0
        state.explain(human, f"{human.name} has left the game")
    elif before is None or (human.fate == "left" and after.plays != "nobody"):
        human.fate = "waiting"
        at = just_before(state, PlaceHorde) if state.phase == "setup" else len(state.stack)
        state.stack.insert(at, PlaceHuman(human.name))


def just_before(state: Plague, kind: type) -> int:
    """Where in the stack to put a step, for it to happen just before the one of this kind."""
    return next(at for at, step in enumerate(state.stack, 1) if isinstance(step, kind))
