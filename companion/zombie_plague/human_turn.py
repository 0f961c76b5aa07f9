"""A human's turn: moving, acting, and the car."""

from typing import Any

from companion.kit.events import Log
from companion.kit.game import Step
from companion.kit.prompts import DONE, Choice, Dice, Option, Prompt, Roll, Value
from companion.zombie_plague.actions import (
    Action,
    action_option,
    actions,
    move_option,
    useful_moves,
)
from companion.zombie_plague.cards import BARE_HANDS, WEAPONS
from companion.zombie_plague.events import CarTried, Escaped, Moved, Searched
from companion.zombie_plague.fighting import Attack, use
from companion.zombie_plague.rules import human_reach, is_over, result_of
from companion.zombie_plague.searching import Draw, change_barricade
from companion.zombie_plague.squares import Pose, pose_name, pose_named, square_name
from companion.zombie_plague.state import CAR_AP, HUMAN_AP, Human, Plague

DRINK = Option("drink", "Use Power Drink", detail="8 AP this turn")
RELOAD = Option("reload", "Reload", detail="Uses your Ammo, and no AP")
END_TURN = Option(DONE, "End turn")
STARTS_ON = 6


class HumanTurn(Step[Any, Any], tag="HumanTurn"):
    name: str

    def play(self, state: Plague, value: Value, log: Log) -> None:
        human = state.human(self.name)
        if human in state.in_play:
            state.phase, state.turn, state.ap = "humans", self.name, HUMAN_AP
            state.turns += 1
            state.push(StartCar(self.name), HumanActs(self.name))


class HumanActs(Step[Any, Any], tag="HumanActs"):
    """One answer is a whole move, or a deed with the walk that leads to it."""

    name: str
    last: str = ""
    """What they last did this turn: "move", or a verb."""

    def free_options(self, state: Plague, human: Human) -> list[Option]:
        can_drink = "power-drink" in human.items and not self.last and state.ap == HUMAN_AP
        can_reload = "ammo" in human.items and human.loads < WEAPONS[human.weapon].barrels
        return [DRINK] * can_drink + [RELOAD] * can_reload

    def ask(self, state: Plague) -> Prompt | None:
        human = state.human(self.name)
        if human.fate != "playing" or not state.ap or is_over(state) or passengers(state):
            return None
        paths = human_reach(state, human)
        deeds = actions(state, human, paths)
        useful = useful_moves(state, human, paths)
        likely = [deed for deed in deeds if is_likely(state, human, deed, bool(useful))]
        first = [*(action_option(state, human, deed) for deed in likely), *useful.values()]
        rest = [action_option(state, human, deed) for deed in deeds if deed not in likely]
        moves = [
            move_option(pose, len(paths[pose]))
            for pose in sorted(paths)
            if pose not in useful and pose != human.pose
        ]
        has_arrived = human.car_ap == CAR_AP or (self.last == "move" and not likely)
        return Choice(
            text=f"{self.name} is at {pose_name(human.pose)} with {state.ap} AP. "
            + ("What next?" if self.last else "Move or act."),
            short=f"{self.name}: {state.ap} AP, {pose_name(human.pose)}",
            actor=self.name,
            options=(*first, *rest, *self.free_options(state, human), END_TURN, *moves),
            default=first[0].id if first and not has_arrived else DONE,
            places=(square_name(human.square),),
        )

    def play(self, state: Plague, value: Value, log: Log) -> None:
        human = state.human(self.name)
        if value in (None, DONE):
            state.ap = 0
            drive_off(state, passengers(state), log)
            if is_over(state):
                state.result = result_of(state)
        elif value == DRINK.id:
            use(human, "power-drink", log)
            state.ap = 2 * HUMAN_AP
            state.push(HumanActs(self.name, "drink"))
        elif value == RELOAD.id:
            use(human, "ammo", log)
            human.loads = WEAPONS[human.weapon].barrels
            state.push(self)
        else:
            paths = human_reach(state, human)
            is_move = value[0].isupper()
            deed = None if is_move else {a.id: a for a in actions(state, human, paths)}[value]
            pose = deed.pose if deed else pose_named(value)
            state.push(HumanActs(self.name, deed.verb if deed else "move"))
            walk(state, human, pose, len(paths[pose]), log)
            if deed:
                act(state, human, deed, log)


def is_likely(state: Plague, human: Human, deed: Action, can_walk_on: bool) -> bool:
    """Whether to offer it ahead of the useful moves."""
    match deed.verb:
        case "attack":
            return human.wields != BARE_HANDS or not can_walk_on
        case "barricade":
            house = state.house
            return (
                deed.target in house.outer_openings and deed.pose == house.poses_at(deed.target)[0]
            )
    return deed.verb != "clear"


def walk(state: Plague, human: Human, pose: Pose, cost: int, log: Log) -> None:
    if cost:
        human.pose, human.car_ap = pose, 0
        state.ap -= cost
        log.append(Moved(human.name, pose, cost))


def act(state: Plague, human: Human, deed: Action, log: Log) -> None:
    if deed.verb == "attack":
        state.push(Attack(human.name, deed.target))
    elif deed.verb == "car":
        unlock_car(state, human, log)
    else:
        state.ap -= 1
        human.car_ap = 0
        if deed.verb == "search":
            human.searched.append(deed.target)
            state.eventful = True
            log.append(Searched(human.name, deed.target))
            state.push(Draw(human.name, deed.target))
        else:
            builds = deed.verb == "barricade"
            change_barricade(state, deed.target, "built" if builds else "taken down", log)


def unlock_car(state: Plague, human: Human, log: Log) -> None:
    """L11: the 4 AP may run across turns."""
    spent = min(state.ap, CAR_AP - human.car_ap)
    state.ap -= spent
    human.car_ap += spent
    if human.car_ap < CAR_AP:
        log.append(CarTried(human.name, "unlocking"))
    elif state.rules.car == "alone":
        drive_off(state, [human], log)
    elif state.rules.car == "stalls":
        human.fate = "in the car"
        log.append(CarTried(human.name, "in"))
        state.push(StartCar(human.name))
    elif not passengers(state):
        log.append(CarTried(human.name, "waiting"))


def passengers(state: Plague) -> list[Human]:
    """L13, nobody left behind: everybody, once the car is ready and they all stand beside it."""
    if state.rules.car != "together":
        return []
    humans = state.in_play
    is_ready = any(human.car_ap == CAR_AP for human in humans)
    return humans if is_ready and all(h.square in state.house.beside_car for h in humans) else []


def drive_off(state: Plague, humans: list[Human], log: Log) -> None:
    for human in humans:
        human.fate, human.car_ap = "escaped", 0
    if humans:
        log.append(Escaped([human.name for human in humans]))


class StartCar(Step[Any, Any], tag="StartCar"):
    """L13: one try a turn."""

    name: str

    def ask(self, state: Plague) -> Prompt | None:
        if state.human(self.name).fate != "in the car" or is_over(state):
            return None
        return Roll(
            text=f"{self.name} turns the key. Throw one die: the car starts on a {STARTS_ON}.",
            short=f"Car starts on a {STARTS_ON}",
            actor=self.name,
            dice=(Dice(self.name, 1, 1),),
        )

    def play(self, state: Plague, value: Value, log: Log) -> None:
        if value == [[STARTS_ON]]:
            drive_off(state, [state.human(self.name)], log)
        elif value:
            log.append(CarTried(self.name, "stalled"))
