"""The zombies' turn, and the round that it ends."""

from collections.abc import Iterator
from functools import lru_cache, partial

from companion.kit.events import Log
from companion.kit.orders import NewScene
from companion.kit.prompts import DONE, Choice, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.setup import SHAMBLER
from companion.kit.state import Step
from companion.zombie_plague.bots.shambling import scent
from companion.zombie_plague.events import (
    AtTheWindow,
    BarricadeChanged,
    CarTried,
    Dusk,
    ZombiesMoved,
)
from companion.zombie_plague.rules.endings import end_if_dark, end_if_over, is_over
from companion.zombie_plague.rules.figures import (
    about_to_fall,
    is_mobbed,
    is_under_limit,
    mobbed_barricades,
    prey,
    window_at,
    zombie_reach,
)
from companion.zombie_plague.rules.paths import Path
from companion.zombie_plague.rules.squares import Pose, pose_name, pose_named, square_name
from companion.zombie_plague.state import ZOMBIES, Plague, Zombie
from companion.zombie_plague.steps import moving
from companion.zombie_plague.steps.arrivals import PlaceZombie, entrances
from companion.zombie_plague.steps.choices import end_turn, walk_of
from companion.zombie_plague.steps.fighting import Bite, turn_and_offer
from companion.zombie_plague.steps.horde_scenes import open_horde_scene, tell_moves
from companion.zombie_plague.steps.human_turn import HumanTurn
from companion.zombie_plague.texts import questions

LEAVE_THE_REST = "shambler"
WARNED = 0, 2, 4
"""In Nightfall, the table is warned this many rounds before the last."""


class Round(Step[Plague, None], tag="Round"):
    def play(self, state: Plague, value: None, log: Log) -> None:
        state.round += 1
        state.eventful = False
        if state.last_round and state.last_round - state.round in WARNED:
            log += [NewScene(), Dusk(state.last_round - state.round + 1)]
        state.push(*(HumanTurn(human.name) for human in state.humans), ZombieTurn(), Round())


class ZombieTurn(Step[Plague, None], tag="ZombieTurn"):
    """L5: barricades fall first. L3: then a zombie enters, by an edge that has room."""

    def play(self, state: Plague, value: None, log: Log) -> None:
        if end_if_over(state, log) or end_if_dark(state, log):
            return
        state.phase = "zombies"
        state.turn = ZOMBIES if state.zombie_seat == SHAMBLER else state.zombie_seat
        state.turns += state.is_person(state.zombie_seat)
        state.zombie_turns += 1
        state.push(Wake(), ZombieTurnEnds())
        for edge in about_to_fall(state):
            log.append(NewScene())
            moving.change_barricade(state, edge, "broken", log)
        if state.car_besieged and is_mobbed(state, state.house.beside_car):
            for human in state.humans:
                if human.fate == "in the car":
                    log.append(NewScene())
                    turn_and_offer(state, human, ZOMBIES, log)
        state.besieged, state.car_besieged = [], False
        open_horde_scene(log)
        moving.take_off_the_far(state, log)
        if is_under_limit(state) and (sides := [s for s in range(4) if entrances(state, s)]):
            state.push(PlaceZombie("edge", state.chance.pick(sides)))


class Wake(Step[Plague, None], tag="Wake"):
    """Those nearest the humans move first, and make room for the rest."""

    def play(self, state: Plague, value: None, log: Log) -> None:
        costs = scent(state)
        state.zombies.sort(key=lambda zombie: (costs[zombie.pose], zombie.number))
        for zombie in state.zombies:
            zombie.ap = state.zombie_ap
        state.stench = False
        step = ZombiesAct()
        if any(step.player_of(state, zombie) != SHAMBLER for zombie in state.zombies):
            moving.bring_on_the_near(state, log)
            tell_moves(state, log, 0)
        state.push(step)


@lru_cache(maxsize=4096)
def move_id(number: int, pose: Pose) -> str:
    return f"{number} {pose_name(pose)}"


class ZombiesAct(Step[Plague, str | None], tag="ZombiesAct"):
    """People move their zombies first, in any order. Shambler moves all of its own before any
    of them attacks, so that the table is told of them together."""

    left_to_shambler: list[PlayerName] = []
    moved: int = 0
    """How many Shambler has moved that the table has not been told of."""

    def player_of(self, state: Plague, zombie: Zombie) -> str:
        """The person who moves it, or else Shambler."""
        player = zombie.player if state.is_person(zombie.player) else state.zombie_seat
        is_theirs = state.is_person(player) and player not in self.left_to_shambler
        return player if is_theirs else SHAMBLER

    def movers(self, state: Plague) -> list[Zombie]:
        """The zombies that the next answer chooses among."""
        ready = [zombie for zombie in state.zombies if zombie.ap]
        if state.is_person(state.zombie_seat) or any(zombie.player for zombie in ready):
            players = [self.player_of(state, zombie) for zombie in ready]
            if person := next((player for player in players if player != SHAMBLER), None):
                return [z for z, player in zip(ready, players, strict=True) if player == person]
        return next(([zombie] for zombie in ready if not prey(state, zombie.pose)), [])

    def ask(self, state: Plague) -> Prompt | None:
        movers = self.movers(state)
        if not movers or is_over(state):
            return None
        first, player = movers[0], self.player_of(state, movers[0])
        paths, walk = zombie_reach(state, first, first.ap), None
        if player == SHAMBLER:
            options = [Option(move_id(first.number, pose), pose_name(pose)) for pose in paths]
        else:
            options = [option for z in movers for option in move_options(state, z, z is first)]
            options.sort(key=lambda option: bool(option.group))
            leave = questions.leave_the_rest()
            rest = Option(LEAVE_THE_REST, leave.short, detail=leave.full)
            options[1:1] = rest, end_turn()
            name = partial(move_id, first.number)
            walk = walk_of(state, state.house.zombie_steps, paths, first.ap, name)
        words = questions.move_zombies(player, len(movers))
        return Choice(
            text=words.full,
            short=words.short,
            actor=player,
            for_shambler=player == SHAMBLER,
            options=tuple(options),
            default=options[0].id,
            places=tuple(square_name(zombie.square) for zombie in movers),
            walk=walk,
            topics=("zombies",),
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value is None:
            self.tell_and_bite(state, log)
            return
        movers = self.movers(state)
        player = self.player_of(state, movers[0])
        state.push(self)
        if value == LEAVE_THE_REST:
            self.left_to_shambler.append(player)
        elif value == DONE:
            for zombie in movers:
                zombie.ap = 0
        else:
            number, pose = value.split(maxsplit=1)
            zombie = next(zombie for zombie in movers if zombie.number == int(number))
            self.shamble(state, zombie, pose_named(pose), player == SHAMBLER, log)
            if zombie.ap and player != SHAMBLER:
                state.push(Bite(zombie.number, player))

    def shamble(self, state: Plague, zombie: Zombie, pose: Pose, is_ours: bool, log: Log) -> None:
        """It keeps what is left of its AP only to attack."""
        path, reason = zombie_reach(state, zombie, zombie.ap)[pose], moving.take_reason(log)
        zombie.ap = zombie.ap - len(path) if prey(state, pose) else 0
        if not path:
            return
        if is_ours:
            self.moved += 1
            open_horde_scene(log)
        else:
            log.append(ZombiesMoved({zombie.number: pose}))
        moving.move(state, zombie, path, log, not is_ours, reason)
        notice_windows(state, path, log)
        if not is_ours:
            moving.bring_on_the_near(state, log)

    def tell_and_bite(self, state: Plague, log: Log) -> None:
        open_horde_scene(log)
        moving.bring_on_the_near(state, log)
        tell_moves(state, log, self.moved)
        self.moved = 0
        if not is_over(state) and (biter := next((z for z in state.zombies if z.ap), None)):
            state.push(Bite(biter.number), self)


def move_options(state: Plague, zombie: Zombie, is_next: bool) -> Iterator[Option]:
    """For a person, under its name. The first brings it nearest a human."""
    paths = zombie_reach(state, zombie, zombie.ap)
    nearest = min(paths, key=scent(state).__getitem__)
    for pose in nearest, *(pose for pose in sorted(paths) if pose != nearest):
        human = prey(state, pose) if len(paths[pose]) < zombie.ap else None
        yield Option(
            move_id(zombie.number, pose),
            questions.zombie_move(zombie.number, zombie.pose, pose, human.name if human else ""),
            ""
            if is_next and pose == nearest
            else questions.zombie_heading(zombie.number, zombie.square),
            (square_name(zombie.square), *pose_name(pose).split()),
        )


def notice_windows(state: Plague, path: Path, log: Log) -> None:
    if not state.has_reached_a_window and (edge := window_at(state.house, path)):
        state.has_reached_a_window = True
        log.append(AtTheWindow(edge, state.house.opening_spot(edge)))


class ZombieTurnEnds(Step[Plague, None], tag="ZombieTurnEnds"):
    def play(self, state: Plague, value: None, log: Log) -> None:
        if end_if_over(state, log):
            return
        state.besieged, house = mobbed_barricades(state), state.house
        warnings: Log = [
            BarricadeChanged(e, "besieged", house.opening_spot(e)) for e in state.besieged
        ]
        for human in state.humans:
            if human.fate == "in the car" and is_mobbed(state, house.beside_car):
                state.car_besieged = True
                warnings.append(CarTried(human.name, "mobbed"))
        log += [NewScene(), *warnings] if warnings else []
        if state.rules.how_boring and not state.eventful:
            state.push(PlaceZombie("boredom"))
