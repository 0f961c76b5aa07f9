"""Who plays each faction. The first seat is the Plants', and the second the Zombies'."""

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.orders import task
from companion.kit.seats import Seat, with_seat
from companion.kit.setup import SHAMBLER
from companion.pvz.factions import PLANTS, ZOMBIES
from companion.pvz.state import PvzState
from companion.pvz.steps.play_card import PickCard, PickMoment
from companion.pvz.texts import lines


def with_shambler(seats: list[Seat]) -> list[Seat]:
    """With no second name, Shambler plays the Zombies."""
    return seats if seats[1:] else with_seat(seats, SHAMBLER, ZOMBIES, "bot")


def interrupt(state: PvzState, seat: Seat) -> None:
    """This seat has changed hands, so no card is picked, and a leaver's turn is over."""
    state.last_throw = None
    state.stack = [step for step in state.stack if not isinstance(step, PickCard | PickMoment)]
    if seat.plays == "nobody" and state.turn == seat.name and state.phase != "setup":
        state.drop_turn()


def give_up_hand(state: PvzState, faction: str, log: Log) -> None:
    """A bot has left this faction's seat."""
    if state.hand_of(faction) and faction in state.people():
        log.append(task(lines.pick_up(faction)))
    state.shambler_hand = [card for card in state.shambler_hand if card.faction != faction]


def for_another_game(state: PvzState) -> list[Seat]:
    """Each keeps their faction. One that has been left goes to a bot, as somebody must play it."""
    plants, zombies = state.seats
    if plants.plays == "nobody":
        is_free = zombies.name.casefold() != PLANTS.casefold()
        plants = replace(plants, name=PLANTS if is_free else plants.name, plays="bot")
    is_shamblers = zombies.plays == "nobody" or zombies.name == SHAMBLER
    return [plants] if is_shamblers else [plants, zombies]
