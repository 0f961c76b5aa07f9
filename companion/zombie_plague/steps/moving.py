"""Each change to the board or a hand, with the order that tells the table of it."""

from collections.abc import Sequence

from companion.kit.events import Log, Reasoned, Thrown
from companion.kit.language import Text
from companion.kit.orders import NewScene, Order, task
from companion.zombie_plague.events import BarricadeChange, BarricadeChanged, CarTried
from companion.zombie_plague.orders import BARRICADE, hand_of, has_a_card, piece_of
from companion.zombie_plague.rules.front import needs_a_figure
from companion.zombie_plague.rules.squares import (
    FACINGS,
    PUSHED,
    Edge,
    Pose,
    edge_name,
    facing_of,
    route,
    square_name,
    strides_of,
)
from companion.zombie_plague.state import CAR_AP, Human, Plague, Zombie
from companion.zombie_plague.texts import orders as texts
from companion.zombie_plague.texts.ways import steps


def scene_if_bot(state: Plague, name: str, log: Log) -> bool:
    """Starts a scene for what Shambler does in that seat. Returns whether it plays it."""
    if not state.is_person(name):
        log.append(NewScene())
    return not state.is_person(name)


def is_verdict(log: Log) -> bool:
    """Whether what is logged now follows from a throw that the table answered."""
    kinds = {type(event) for event in log}
    return Thrown in kinds and NewScene not in kinds


def take_reason(log: Log) -> Text:
    """Shambler's reason for the answer in hand, which would otherwise head the next scene."""
    if log and isinstance(last := log[-1], Reasoned):
        log.pop()
        return last.reason
    return ""


def has_figure(figure: Human | Zombie) -> bool:
    return figure.is_set_out if isinstance(figure, Zombie) else figure.fate == "playing"


def move(
    state: Plague,
    figure: Human | Zombie,
    path: Sequence[Pose],
    log: Log,
    done: bool = False,
    reason: Text = "",
) -> None:
    way = (figure.pose, *path)
    if has_figure(figure):
        start, *squares = route(way)
        order = Order(
            "move" if squares else "set",
            piece_of(state, figure),
            start,
            path=tuple(squares),
            value=FACINGS[facing_of(way[-1])],
            done=done,
            says=steps(strides_of(way)),
            reason=reason,
        )
        log.append(order)
    figure.pose = way[-1]


def shove(state: Plague, figure: Human | Zombie, pose: Pose, log: Log) -> None:
    if has_figure(figure):
        start, end = route((figure.pose, pose))
        piece, verdict = piece_of(state, figure), is_verdict(log)
        log.append(Order("move", piece, start, path=(end,), verdict=verdict, says=steps(PUSHED)))
    figure.pose = pose
    if isinstance(figure, Human):
        leave_the_lock(figure, log)


def leave_the_lock(human: Human, log: Log) -> None:
    """L11: the car's 4 AP must come in a row. Once they are spent, it stays ready."""
    if 0 < human.car_ap < CAR_AP:
        human.car_ap = 0
        log.append(CarTried(human.name, "interrupted"))


def find_a_figure(state: Plague, zombie: Zombie, log: Log) -> None:
    """Bonus zombies have no limit, so they can outrun the figures that were numbered."""
    zombie.is_set_out = True
    if zombie.number > state.numbered:
        state.numbered = zombie.number
        log.append(task(texts.one_more_zombie(zombie.number)))


def put_on(state: Plague, figure: Human | Zombie, log: Log) -> None:
    if isinstance(figure, Zombie):
        find_a_figure(state, figure, log)
    place, facing = square_name(figure.square), FACINGS[facing_of(figure.pose)]
    log.append(Order("add", piece_of(state, figure), place, value=facing))


def take_off(state: Plague, figure: Human | Zombie, log: Log, reason: Text = "") -> None:
    """Call it before a human's fate changes."""
    if has_figure(figure):
        piece, place = piece_of(state, figure), square_name(figure.square)
        log.append(Order("remove", piece, place, verdict=is_verdict(log), reason=reason))


def bring_on_the_near(state: Plague, log: Log) -> None:
    """After whatever may have brought a zombie near enough to need its figure."""
    for zombie in sorted(state.zombies, key=lambda zombie: zombie.number):
        if not zombie.is_set_out and needs_a_figure(state, zombie):
            put_on(state, zombie, log)


def take_off_the_far(state: Plague, log: Log) -> None:
    for zombie in state.zombies:
        if zombie.is_set_out and not needs_a_figure(state, zombie):
            take_off(state, zombie, log, texts.far_off())
            zombie.is_set_out = False


def change_barricade(
    state: Plague, edge: Edge, change: BarricadeChange, log: Log, done: bool = False
) -> None:
    state.set_barricade(edge, change == "built")
    state.eventful = True
    log.append(BarricadeChanged(edge, change, state.house.opening_spot(edge)))
    log.append(
        Order("add" if change == "built" else "remove", BARRICADE, edge_name(edge), done=done)
    )


def pass_card(state: Plague, human: Human, card: str, log: Log, is_gained: bool) -> None:
    """A person handles their own cards unbidden."""
    if has_a_card(state, card):
        hand, done = hand_of(state, human), state.is_person(human.name)
        log.append(Order("add" if is_gained else "remove", f"card:{card}", hand, done=done))
