"""A human's turn: moving, acting, and the car."""

from companion.kit.events import Log
from companion.kit.prompts import DONE, Choice, Dice, Option, Prompt, Roll
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.kit.words import listed
from companion.zombie_plague.bots.advice import advise
from companion.zombie_plague.events import BarricadeChange, CarTried, Escaped, Moved, Searched
from companion.zombie_plague.orders import take_stock
from companion.zombie_plague.rules.actions import (
    DRINK,
    END_TURN,
    RELOAD,
    Action,
    action_option,
    actions,
    free_options,
    move_option,
    move_with_reason,
    useful_moves,
)
from companion.zombie_plague.rules.cards import BARE_HANDS, WEAPONS
from companion.zombie_plague.rules.endings import end_if_over, is_over
from companion.zombie_plague.rules.figures import about_to_fall, human_reach
from companion.zombie_plague.rules.paths import Path
from companion.zombie_plague.rules.squares import edge_name, pose_name, pose_named, square_name
from companion.zombie_plague.state import CAR_AP, HUMAN_AP, Human, Plague
from companion.zombie_plague.steps.arrivals import take_reason
from companion.zombie_plague.steps.fighting import Attack, Throw, use
from companion.zombie_plague.steps.searching import Draw, change_barricade

STARTS_ON = 6


class HumanTurn(Step[Plague, None], tag="HumanTurn"):
    name: PlayerName

    def play(self, state: Plague, value: None, log: Log) -> None:
        human = state.human(self.name)
        if human in state.in_play:
            state.phase, state.turn, state.ap = "humans", self.name, HUMAN_AP
            state.turns += state.is_person(self.name)
            take_stock(state)
            state.push(StartCar(self.name), HumanActs(self.name))


class HumanActs(Step[Plague, str | None], tag="HumanActs"):
    """One answer is a whole move, or a deed with the walk that leads to it."""

    name: PlayerName
    last: str = ""
    """What they last did this turn: "move", or a verb."""

    def ask(self, state: Plague) -> Prompt | None:
        human = state.human(self.name)
        if human.fate != "playing" or not state.ap or is_over(state) or passengers(state):
            return None
        advice = advise(state, human, self.last)
        left = " left" if self.last else ""
        return Choice(
            text=f"{warnings(state)}{self.name}, move or act: {state.ap} AP{left}.",
            short=f"{self.name}: {state.ap} AP, {pose_name(human.pose)}",
            actor=self.name,
            options=self.options(state, human, advice.value, advice.reason),
            default=advice.value,
            places=(square_name(human.square),),
        )

    def options(
        self, state: Plague, human: Human, suggestion: str, reason: str
    ) -> tuple[Option, ...]:
        """The suggestion, likely deeds and useful moves come first, and plain moves last."""
        paths = human_reach(state, human)
        deeds = actions(state, human, paths)
        useful = useful_moves(state, human, paths)
        likely = [deed for deed in deeds if is_likely(state, human, deed, bool(useful))]
        ways = {
            pose_name(pose): (human.pose, *paths[pose]) for pose in sorted(paths) if paths[pose]
        }
        offered = [
            *(action_option(state, human, deed, paths[deed.pose]) for deed in likely),
            *useful.values(),
            *(action_option(state, human, d, paths[d.pose]) for d in deeds if d not in likely),
            *free_options(state, human, bool(self.last)),
            END_TURN,
        ]
        options = {option.id: option for option in offered}
        for name, way in ways.items():
            options.setdefault(name, move_option(way))
        if suggestion in ways:
            options[suggestion] = move_with_reason(ways[suggestion], reason)
        if suggestion == DONE:
            return tuple(options.values())
        return options.pop(suggestion), *options.values()

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        human = state.human(self.name)
        if value is None or value == DONE:
            state.ap = 0
            drive_off(state, passengers(state), log)
            end_if_over(state, log)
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
            deed = next((each for each in actions(state, human, paths) if each.id == value), None)
            state.push(HumanActs(self.name, deed.verb if deed else "move"))
            walk(state, human, paths[deed.pose if deed else pose_named(value)], log)
            if deed:
                act(state, human, deed, log)


def warnings(state: Plague) -> str:
    """What the zombies' next turn holds, so that it is in view for every move before it."""
    told = "Stench of Fear: zombies get 4 AP! " if state.stench else ""
    if edges := about_to_fall(state):
        told += f"Four zombies are breaking {listed([*map(edge_name, edges)])}! "
    return told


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


def walk(state: Plague, human: Human, path: Path, log: Log) -> None:
    if path:
        reason, is_bot = take_reason(log), not state.is_person(human.name)
        log.append(Moved(human.name, path[-1], len(path), (human.pose, *path), is_bot, reason))
        state.move(human, path, reason)
        state.ap -= len(path)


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
            change: BarricadeChange = "built" if deed.verb == "barricade" else "taken down"
            change_barricade(state, deed.target, change, human.name, log)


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
        state.explain(human, f"{human.name} is in the car")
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
        state.explain(human, f"{human.name} has escaped")
    if humans:
        log.append(Escaped([human.name for human in humans]))


class StartCar(Step[Plague, Throw], tag="StartCar"):
    """L13: one try a turn."""

    name: PlayerName

    def ask(self, state: Plague) -> Prompt | None:
        if state.human(self.name).fate != "in the car" or is_over(state):
            return None
        return Roll(
            text=f"{self.name} turns the key. Throw one die: the car starts on a {STARTS_ON}.",
            short=f"Car starts on a {STARTS_ON}",
            actor=self.name,
            dice=(Dice(self.name, 1, 1),),
        )

    def play(self, state: Plague, value: Throw, log: Log) -> None:
        if value == [[STARTS_ON]]:
            drive_off(state, [state.human(self.name)], log)
        elif value:
            log.append(CarTried(self.name, "stalled"))
