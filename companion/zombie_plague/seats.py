"""Who plays which side, and what follows when somebody leaves, comes back or turns up late."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from companion.kit.contract import Again
from companion.kit.errors import Refused
from companion.kit.events import Log
from companion.kit.language import marked
from companion.kit.seats import Seat, with_seat
from companion.kit.setup import SHAMBLER
from companion.zombie_plague.options import Rules
from companion.zombie_plague.state import Human, Plague
from companion.zombie_plague.steps import moving
from companion.zombie_plague.steps.arrivals import PlaceHorde, PlaceHuman
from companion.zombie_plague.steps.human_turn import HumanTurn
from companion.zombie_plague.steps.zombie_turn import ZombieTurn
from companion.zombie_plague.texts import status

HORDE_COLOUR = marked("Grey")


def all_seats(seats: list[Seat], rules: Rules) -> list[Seat]:
    return seats if rules.zombie_players else with_seat(seats, SHAMBLER, HORDE_COLOUR, "bot")


def sides(players: list[str], rules: Rules) -> tuple[list[str], list[str]]:
    """The humans, and the zombies' seats. The first player is a human, and alone plays both."""
    humans = players[: max(1, len(players) - rules.zombie_players)]
    if not rules.zombie_players:
        return humans, [SHAMBLER]
    return humans, players[len(humans) :] or list(humans)


def seat_changed(state: Plague, before: Seat | None, after: Seat, log: Log) -> None:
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
            raise Refused(status.last_human(human.name))
        moving.take_off(state, human, log)
        human.fate, human.car_ap = "left", 0
    elif before is None or (human.fate == "left" and after.plays != "nobody"):
        human.fate = "waiting"
        at = just_before(state, PlaceHorde) if state.phase == "setup" else len(state.stack)
        state.stack.insert(at, PlaceHuman(human.name))


def again(state: Plague, colours: Sequence[str], most: int) -> Again:
    """The humans first, and then the people who play the zombies, as `sides` has them."""
    humans = [seat for h in state.humans if (seat := state.seat(h.name)).plays != "nobody"]
    theirs = [state.seat(name) for name in state.zombie_players if state.is_person(name)]
    plays_both = theirs == humans
    zombies = [seat for seat in theirs if seat not in humans][: most - len(humans)]
    if not humans:
        humans, zombies = zombies[:1], zombies[1:]
    free = (colour for colour in colours if colour not in {seat.colour for seat in state.seats})
    zombies = [z if z.colour in colours else replace(z, colour=next(free)) for z in zombies]
    options = {**asdict(state.rules), "zombie_players": len(zombies) or int(plays_both)}
    return Again([*humans, *zombies], options)


def just_before(state: Plague, kind: type) -> int:
    """Where in the stack to put a step, for it to happen just before the one of this kind."""
    return next(at for at, step in enumerate(state.stack, 1) if isinstance(step, kind))
