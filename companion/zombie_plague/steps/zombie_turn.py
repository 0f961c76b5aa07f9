"""The zombies' turn, and the round that it ends."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from operator import itemgetter

from companion.kit.events import Log
from companion.kit.prompts import DONE, Choice, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.setup import SHAMBLER
from companion.kit.state import Step
from companion.zombie_plague.bots.shambling import scent
from companion.zombie_plague.directions import directions
from companion.zombie_plague.events import (
    BarricadeChanged,
    CarTried,
    Dusk,
    HordeMoved,
    ZombiesMoved,
)
from companion.zombie_plague.orders import take_stock
from companion.zombie_plague.rules.endings import end_if_dark, end_if_over, is_over
from companion.zombie_plague.rules.figures import (
    about_to_fall,
    is_mobbed,
    is_under_limit,
    mobbed_barricades,
    prey,
    zombie_reach,
)
from companion.zombie_plague.rules.squares import Pose, apart, pose_name, pose_named, square_name
from companion.zombie_plague.state import ZOMBIES, Plague, Zombie
from companion.zombie_plague.steps.arrivals import PlaceZombie, entrances, take_reason
from companion.zombie_plague.steps.fighting import Bite, turn_and_offer
from companion.zombie_plague.steps.human_turn import HumanTurn
from companion.zombie_plague.steps.searching import change_barricade

LEAVE_THE_REST = Option("shambler", "Shambler moves them", detail="For the rest of this turn")
WARNED = 0, 2, 4
"""In Nightfall, the table is warned this many rounds before the last."""


class Round(Step[Plague, None], tag="Round"):
    def play(self, state: Plague, value: None, log: Log) -> None:
        state.round += 1
        state.eventful = False
        if state.last_round and state.last_round - state.round in WARNED:
            log.append(Dusk(state.last_round - state.round + 1))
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
        take_stock(state)
        state.push(Wake(), ZombieTurnEnds())
        for edge in about_to_fall(state):
            change_barricade(state, edge, "broken", "", log)
        if state.car_besieged and is_mobbed(state, state.house.beside_car):
            for human in state.humans:
                if human.fate == "in the car":
                    turn_and_offer(state, human, ZOMBIES, log)
        state.besieged, state.car_besieged = [], False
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
        state.push(ZombiesAct())


def order_id(zombie: Zombie, pose: Pose) -> str:
    return order_option(zombie.number, pose).id


@lru_cache(maxsize=4096)
def order_option(number: int, pose: Pose) -> Option:
    return Option(f"{number} {pose_name(pose)}", f"{number}: {pose_name(pose)}")


class ZombiesAct(Step[Plague, str | None], tag="ZombiesAct"):
    """People move their zombies first, in any order. Shambler moves all of its own before any
    of them attacks, so that the table gets one checklist."""

    left_to_shambler: list[PlayerName] = []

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
        if player == SHAMBLER:
            options = [order_option(first.number, p) for p in zombie_reach(state, first, first.ap)]
        else:
            options = [option for zombie in movers for option in orders(state, zombie)]
            options.sort(key=lambda option: bool(option.group))
            options[len(movers) : len(movers)] = LEAVE_THE_REST, Option(DONE, "End turn")
        left = first.name if len(movers) == 1 else f"one of {len(movers)} zombies"
        return Choice(
            text=f"{player}, move {left}. One that ends facing a human with AP left attacks.",
            short=f"Move {left}",
            actor=player,
            for_shambler=player == SHAMBLER,
            options=tuple(options),
            default=options[0].id,
            places=tuple(square_name(zombie.square) for zombie in movers),
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value is None:
            sum_up(state, log)
            if not is_over(state) and (biter := next((z for z in state.zombies if z.ap), None)):
                state.push(Bite(biter.number), self)
            return
        movers = self.movers(state)
        player = self.player_of(state, movers[0])
        state.push(self)
        if value == LEAVE_THE_REST.id:
            self.left_to_shambler.append(player)
        elif value == DONE:
            for zombie in movers:
                zombie.ap = 0
        else:
            number, pose = value.split(maxsplit=1)
            zombie = next(zombie for zombie in movers if zombie.number == int(number))
            shamble(state, zombie, pose_named(pose), player == SHAMBLER, log)
            if zombie.ap and player != SHAMBLER:
                state.push(Bite(zombie.number, player))


def orders(state: Plague, zombie: Zombie) -> Iterator[Option]:
    """For a person: the move that brings it nearest a human, then the others under its name."""
    paths, costs = zombie_reach(state, zombie, zombie.ap), scent(state)
    nearest = min(paths, key=costs.__getitem__)
    for pose in nearest, *(pose for pose in sorted(paths) if pose != nearest):
        plain, walk = order_option(zombie.number, pose), len(paths[pose])
        human = prey(state, pose) if walk < zombie.ap else None
        steps = directions((zombie.pose, *paths[pose])).capitalize() or "It stays"
        yield Option(
            plain.id,
            plain.label + (", bite" if human else "" if walk else ", stay"),
            "" if pose == nearest else zombie.name,
            (square_name(zombie.square), *pose_name(pose).split()),
            steps + (f", then it attacks {human.name}" if human else ""),
        )


def shamble(state: Plague, zombie: Zombie, pose: Pose, by_shambler: bool, log: Log) -> None:
    """It keeps what is left of its AP only to attack."""
    path, reason = zombie_reach(state, zombie, zombie.ap)[pose], take_reason(log)
    zombie.ap = zombie.ap - len(path) if prey(state, pose) else 0
    if path:
        log.append(ZombiesMoved({zombie.number: pose}, (zombie.pose, *path), by_shambler))
        state.move(zombie, path, reason)


def sum_up(state: Plague, log: Log) -> None:
    """One piece of news for the moves that Shambler has just made."""
    moves = [*takewhile(lambda event: isinstance(event, ZombiesMoved), reversed(log))]
    if len(moves) > 1 and state.standing:
        gaps = ((apart(z.square, h.square), h.name) for z in state.zombies for h in state.standing)
        squares, nearest = min(gaps, key=itemgetter(0))
        log.append(HordeMoved(len(moves), nearest, squares))


class ZombieTurnEnds(Step[Plague, None], tag="ZombieTurnEnds"):
    def play(self, state: Plague, value: None, log: Log) -> None:
        if end_if_over(state, log):
            return
        state.besieged = mobbed_barricades(state)
        log += [BarricadeChanged(edge, "besieged") for edge in state.besieged]
        for human in state.humans:
            if human.fate == "in the car" and is_mobbed(state, state.house.beside_car):
                state.car_besieged = True
                log.append(CarTried(human.name, "mobbed"))
        if state.rules.how_boring and not state.eventful:
            state.push(PlaceZombie("boredom"))
