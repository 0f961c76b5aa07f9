"""How figures come on to the board: at the start, from its edges, and as bonus zombies."""

from companion.kit.errors import Refused
from companion.kit.events import Log, Reasoned
from companion.kit.prompts import Allocate, Choice, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.kit.words import counted
from companion.zombie_plague.events import Arrival, Moved, NoRoom, SideChosen, ZombieCame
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

AT_RANDOM = "random"
KINDS: dict[Arrival, Kind] = {
    "edge": "ordinary",
    "surprise": "surprise",
    "dead-resident": "bonus",
    "boredom": "bonus",
}


def take_reason(log: Log) -> str:
    """Shambler's reason for the answer in hand, to stand beside its move and not on its own."""
    if log and isinstance(last := log[-1], Reasoned):
        log.pop()
        return last.reason
    return ""


def entrances(state: Plague, side: Facing) -> list[Pose]:
    figures = state.figures()
    return [inward(square, side) for square in state.house.side(side) if square not in figures]


def pose_option(pose: Pose, group: str = "") -> Option:
    name = pose_name(pose)
    return Option(name, name, group, tuple(name.split()))


class ChooseSide(Step[Plague, str], tag="ChooseSide"):
    def ask(self, state: Plague) -> Prompt:
        options = []
        for side, name in enumerate(FACINGS):
            first = square_name(state.house.side(side)[0])
            line = f"column {first[0]}" if side % 2 else f"row {first[1:]}"
            options.append(Option(name, f"{name.title()}, {line}"))
        names = [human.name for human in state.in_play]
        return Choice(
            text="Humans, which edge of the board do you come in from?",
            short="Come in from where?",
            actor=next(filter(state.is_person, names), names[0]),
            options=(*options, Option(AT_RANDOM, "We cannot agree")),
            default="west",
        )

    def play(self, state: Plague, value: str, log: Log) -> None:
        state.side = state.chance.below(4) if value == AT_RANDOM else FACINGS.index(value)
        log.append(SideChosen(state.side))


def starts(state: Plague) -> tuple[str, dict[Pose, str]]:
    """L2: where a human may start, in words, and each such pose with its heading in a list."""
    house, figures = state.house, state.figures()
    if state.phase != "setup":
        where = "on any edge"
        groups = {p: f"{FACINGS[s].title()} edge" for s in range(4) for p in entrances(state, s)}
    elif state.rules.goal == "nightfall":
        where, free = "in the house", sorted(house.free & house.rooms.keys() - figures.keys())
        groups = {pose: house.rooms[square] for square in free for pose in poses_on(square)}
    else:
        where = f"on the {FACINGS[state.side]} edge"
        groups = dict.fromkeys(entrances(state, state.side), "")
    if not groups:
        nearest = nearest_free(state, house.side(state.side)[0])
        groups = {inward(square, state.side): "" for square in nearest}
    return where, groups


class PlaceHuman(Step[Plague, str | None], tag="PlaceHuman"):
    """The suggestion is near a search, and clear of zombies."""

    name: PlayerName

    def ask(self, state: Plague) -> Prompt | None:
        if state.human(self.name).fate != "waiting":
            return None
        house, (where, groups) = state.house, starts(state)
        if not groups:
            return None
        others = {faced(human.pose) for human in state.standing}
        searches = [s for s in unsearched(state) if s not in others] or house.searches
        costs = human_costs(house, tuple(p for s in searches for p in house.poses_facing(s)))

        def cost(pose: Pose) -> tuple[int, int]:
            near = sum(apart(z.square, square_of(pose)) <= HUMAN_AP for z in state.zombies)
            return near, costs[pose]

        return Choice(
            text=f"{self.name}, choose a square {where} to start from.",
            short=f"{self.name} starts where?",
            actor=self.name,
            options=tuple(pose_option(pose, group) for pose, group in groups.items()),
            default=pose_name(min(groups, key=cost)),
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        human = state.human(self.name)
        if value:
            human.fate, human.pose = "playing", pose_named(value)
            log.append(Moved(self.name, human.pose, 0))
        elif human.fate == "waiting":
            raise Refused(f"There is no free square for {self.name}. Let them join later.")


class PlaceHorde(Step[Plague, dict[str, int]], tag="PlaceHorde"):
    """L2. Those for whom the edge has no room enter later, one a turn."""

    def ask(self, state: Plague) -> Prompt:
        side = (state.side + 2) % 4
        names = [square_name(square_of(pose)) for pose in entrances(state, side)]
        count = min(len(names), state.rules.starting_zombies * len(state.in_play))
        spread = [names[(2 * n + 1) * len(names) // (2 * count)] for n in range(count)]
        return Allocate(
            text=f"Stand {counted(count, 'zombie')} on the {FACINGS[side]} edge, facing in.",
            short=f"Place {counted(count, 'zombie')}",
            actor=state.zombie_seat,
            options=tuple(Option(name, name, places=(name,), max=1) for name in names),
            min=count,
            max=count,
            default=dict.fromkeys(spread, 1),
        )

    def play(self, state: Plague, value: dict[str, int], log: Log) -> None:
        for square in sorted(map(square_named, value)):
            state.add_zombie(inward(square, (state.side + 2) % 4), "ordinary")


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
        text = {
            "edge": f"A zombie enters by the {FACINGS[self.side]} edge.",
            "surprise": "SURPRISE!! A zombie leaps out.",
            "dead-resident": "A Dead Resident wakes in an empty room.",
            "boredom": "How boring! A zombie appears in an empty room.",
        }[self.arrival]
        in_rooms = KINDS[self.arrival] == "bonus"
        nearest = min(poses, key=lambda p: min(apart(faced(p), h.square) for h in state.in_play))
        return Choice(
            text=f"{text} Where does it stand?",
            short="New zombie: where?",
            actor=state.zombie_seat,
            options=tuple(
                pose_option(pose, house.building(square_of(pose)) if in_rooms else "")
                for pose in poses
            ),
            default=pose_name(nearest),
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value is None:
            if state.in_play:
                log.append(NoRoom())
            return
        zombie, reason = state.add_zombie(pose_named(value), KINDS[self.arrival]), take_reason(log)
        state.explain(zombie, reason)
        log.append(ZombieCame(zombie.number, zombie.pose, self.arrival, reason))
