"""How figures come on to the board: at the start, from its edges, and as bonus zombies."""

from collections.abc import Mapping
from itertools import groupby

from companion.kit.errors import Refused
from companion.kit.events import Log
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import Allocate, Choice, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_plague.events import Arrival, HordeCame, Moved, NoRoom, SideChosen, ZombieCame
from companion.zombie_plague.orders import in_parts
from companion.zombie_plague.rules.figures import empty_rooms, inward, nearest_free, unsearched
from companion.zombie_plague.rules.paths import human_costs
from companion.zombie_plague.rules.squares import (
    FACINGS,
    Facing,
    Pose,
    Square,
    apart,
    faced,
    pose_name,
    pose_named,
    poses_on,
    square_name,
    square_named,
    square_of,
)
from companion.zombie_plague.state import HUMAN_AP, Kind, Plague
from companion.zombie_plague.steps import moving
from companion.zombie_plague.steps.horde_scenes import log_in_scenes, open_horde_scene
from companion.zombie_plague.texts import orders, questions
from companion.zombie_plague.texts.places import map_name, pose_label

AT_RANDOM = "random"
MOST_IN_A_GROUP = 12
KINDS: dict[Arrival, Kind] = {
    "edge": "ordinary",
    "surprise": "surprise",
    "dead-resident": "bonus",
    "boredom": "bonus",
}


def entrances(state: Plague, side: Facing) -> list[Pose]:
    figures = state.figures()
    return [inward(square, side) for square in state.house.side(side) if square not in figures]


def pose_options(headings: Mapping[Pose, str]) -> tuple[Option, ...]:
    """Under their headings, with an edge's long run of squares cut into parts."""
    options = []
    for heading, run in groupby(sorted(headings, key=lambda p: (headings[p], p)), headings.get):
        poses = [*run]
        is_edge = len(poses) == len({*map(square_of, poses)})
        parts = [*in_parts(poses, MOST_IN_A_GROUP if is_edge else len(poses))]
        for part in parts:
            ends = square_of(part[0]), square_of(part[-1])
            group = questions.part_heading(heading or "", *ends) if parts[1:] else heading or ""
            options += [
                Option(pose_name(pose), pose_label(pose), group, tuple(pose_name(pose).split()))
                for pose in part
            ]
    return tuple(options)


class ChooseSide(Step[Plague, str], tag="ChooseSide"):
    def ask(self, state: Plague) -> Prompt:
        sides = {side: squares[0] for side in range(4) if (squares := state.house.side(side))}
        options = [Option(FACINGS[s], questions.side_label(s, sides[s])) for s in sides]
        names, words = [human.name for human in state.in_play], questions.which_side()
        return Choice(
            text=words.full,
            short=words.short,
            actor=next(filter(state.is_person, names), names[0]),
            options=(*options, Option(AT_RANDOM, questions.any_side())),
            default=options[-1].id,
            topics=("game",),
        )

    def play(self, state: Plague, value: str, log: Log) -> None:
        sides = [side for side in range(4) if state.house.side(side)]
        state.side = state.chance.pick(sides) if value == AT_RANDOM else FACINGS.index(value)
        log.append(SideChosen(state.side))


def starts(state: Plague) -> dict[Pose, str]:
    """L2: each pose that a human may start in, with its heading in a list."""
    house = state.house
    if state.phase != "setup":
        found = {p: questions.edge_heading(s) for s in range(4) for p in entrances(state, s)}
    elif state.rules.goal == "nightfall":
        free = sorted(house.free & house.rooms.keys() - state.figures().keys())
        found = {p: map_name(house.rooms[square]) for square in free for p in poses_on(square)}
    else:
        found = dict.fromkeys(entrances(state, state.side), "")
    if found:
        return found
    nearest = nearest_free(state, house.edge_squares(state.side)[0])
    return {inward(square, state.side): "" for square in nearest}


class PlaceHuman(Step[Plague, str | None], tag="PlaceHuman"):
    """The suggestion is near a search, and clear of zombies."""

    name: PlayerName

    def ask(self, state: Plague) -> Prompt | None:
        if state.human(self.name).fate != "waiting" or not (headings := starts(state)):
            return None
        house, others = state.house, {faced(human.pose) for human in state.standing}
        searches = [s for s in unsearched(state) if s not in others] or house.searches
        costs = human_costs(house, tuple(p for s in searches for p in house.poses_facing(s)))

        def cost(pose: Pose) -> tuple[int, int]:
            near = sum(apart(z.square, square_of(pose)) <= HUMAN_AP for z in state.zombies)
            return near, costs[pose]

        words = questions.where_to_start(self.name)
        return Choice(
            text=words.full,
            short=words.short,
            actor=self.name,
            options=pose_options(headings),
            default=pose_name(min(headings, key=cost)),
            topics=("game", *["nightfall"] * bool(state.last_round), "figures"),
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        human = state.human(self.name)
        if value:
            human.fate, human.pose = "playing", pose_named(value)
            moving.scene_if_bot(state, self.name, log)
            log.append(Moved(self.name, human.pose, 0, state.house.spot_near(human.square)))
            moving.put_on(state, human, log)
            moving.bring_on_the_near(state, log)
        elif human.fate == "waiting":
            raise Refused(questions.no_square_for(self.name))


def far_side(state: Plague) -> Facing:
    """The edge across from the humans' or, if buildings fill that, the next best."""
    sides = ((state.side + rights) % 4 for rights in (2, 1, 3))
    return next((side for side in sides if state.house.side(side)), state.side)


class PlaceHorde(Step[Plague, dict[str, int]], tag="PlaceHorde"):
    """L2. Those for whom the edge has no room enter later, one a turn."""

    def ask(self, state: Plague) -> Prompt:
        side = far_side(state)
        names = [square_name(square_of(pose)) for pose in entrances(state, side)]
        count = min(len(names), state.rules.starting_zombies * len(state.in_play))
        spread = [names[(2 * n + 1) * len(names) // (2 * count)] for n in range(count)]
        words = questions.where_the_horde_starts(count, side)
        return Allocate(
            text=words.full,
            short=words.short,
            actor=state.zombie_seat,
            options=tuple(Option(name, name, places=(name,), max=1) for name in names),
            min=count,
            max=count,
            default=dict.fromkeys(spread, 1),
        )

    def play(self, state: Plague, value: dict[str, int], log: Log) -> None:
        side, placed = far_side(state), Log()
        for square in sorted(map(square_named, value)):
            state.add_zombie(inward(square, side), "ordinary")
        moving.bring_on_the_near(state, placed)
        to_place = [order for order in placed if isinstance(order, Order)]
        log_in_scenes(log, to_place, [HordeCame(len(value), side)])
        if far := [zombie for zombie in state.zombies if not zombie.is_set_out]:
            numbers, squares = [z.number for z in far], [square_name(z.square) for z in far]
            where = (
                orders.counted_on(numbers, squares) if state.is_person(state.zombie_seat) else ""
            )
            log += [NewScene()] if to_place else []
            log.append(Order("task", says=orders.stay_off(numbers), reason=where))


class PlaceZombie(Step[Plague, str | None], tag="PlaceZombie"):
    arrival: Arrival
    side: Facing = 0
    """The edge that it enters by."""
    near: Square = 0
    """The square that a SURPRISE came from."""

    def poses(self, state: Plague) -> list[Pose]:
        if self.arrival == "edge":
            return entrances(state, self.side)
        is_surprise = self.arrival == "surprise"
        squares = nearest_free(state, self.near) if is_surprise else empty_rooms(state)
        return [pose for square in squares for pose in poses_on(square)]

    def ask(self, state: Plague) -> Prompt | None:
        poses, house = self.poses(state), state.house
        if not poses or not state.in_play:
            return None
        in_rooms = KINDS[self.arrival] == "bonus"
        headings = {p: map_name(house.building(square_of(p))) if in_rooms else "" for p in poses}
        nearest = min(poses, key=lambda p: min(apart(faced(p), h.square) for h in state.in_play))
        words = questions.where_a_zombie_comes(self.arrival, self.side)
        return Choice(
            text=words.full,
            short=words.short,
            actor=state.zombie_seat,
            options=pose_options(headings),
            default=pose_name(nearest),
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        """Shambler's zombie from an edge is put on after its first move, to be handled once."""
        if value is None:
            log += [NoRoom()] if state.in_play else []
            return
        zombie = state.add_zombie(pose_named(value), KINDS[self.arrival])
        came = ZombieCame(
            zombie.number, zombie.pose, self.arrival, state.house.spot_near(zombie.square)
        )
        if self.arrival == "edge" and not state.is_person(state.zombie_seat):
            moving.take_reason(log)
            open_horde_scene(log)
            log.append(came)
        else:
            moving.scene_if_bot(state, state.zombie_seat, log)
            log.append(came)
            moving.bring_on_the_near(state, log)
