"""A human's turn: moving, acting, and the car."""

from companion.kit.events import Log
from companion.kit.orders import NewScene
from companion.kit.prompts import DONE, Choice, Dice, Prompt, Roll
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_plague.bots.advice import advise
from companion.zombie_plague.events import CarTried, Escaped, Moved, Searched
from companion.zombie_plague.rules.actions import DRINK, RELOAD, Action, actions
from companion.zombie_plague.rules.endings import end_if_over, is_over
from companion.zombie_plague.rules.figures import about_to_fall, human_reach, unsearched
from companion.zombie_plague.rules.paths import Path
from companion.zombie_plague.rules.squares import pose_named, square_name
from companion.zombie_plague.state import CAR_AP, HUMAN_AP, Human, Plague
from companion.zombie_plague.steps import moving
from companion.zombie_plague.steps.choices import options_for, topics_of, walk_of
from companion.zombie_plague.steps.fighting import Attack, Throw, use
from companion.zombie_plague.steps.searching import Draw
from companion.zombie_plague.texts import questions

STARTS_ON = 6


class HumanTurn(Step[Plague, None], tag="HumanTurn"):
    name: PlayerName

    def play(self, state: Plague, value: None, log: Log) -> None:
        human = state.human(self.name)
        if human in state.in_play:
            state.phase, state.turn, state.ap = "humans", self.name, HUMAN_AP
            state.turns += state.is_person(self.name)
            moving.bring_on_the_near(state, log)
            state.push(StartCar(self.name), HumanActs(self.name))


class HumanActs(Step[Plague, str | None], tag="HumanActs"):
    """One answer is a whole move, or a deed with the walk that leads to it."""

    name: PlayerName
    last: str = ""
    """What they last did this turn: "move", or a verb."""

    def ask(self, state: Plague) -> Prompt | None:
        human, house = state.human(self.name), state.house
        if human.fate != "playing" or not state.ap or is_over(state) or passengers(state):
            return None
        advice, paths = advise(state, human, self.last), human_reach(state, human)
        falling = [house.opening_spot(edge) for edge in about_to_fall(state)]
        words = questions.your_move(self.name, state.ap, state.stench, falling)
        options = options_for(state, human, paths, bool(self.last), advice)
        return Choice(
            text=words.full,
            short=words.short,
            actor=self.name,
            options=options,
            default=advice.value,
            places=(square_name(human.square),),
            walk=walk_of(state, house.human_steps, paths, state.ap),
            topics=topics_of(options),
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        human = state.human(self.name)
        if value is None or value == DONE:
            moving.take_reason(log)
            state.ap = 0
            drive_off(state, passengers(state), log)
            end_if_over(state, log)
            return
        is_bot = moving.scene_if_bot(state, self.name, log)
        if value == DRINK:
            use(state, human, "power-drink", log)
            state.ap = 2 * HUMAN_AP
            state.push(HumanActs(self.name, "drink"))
        elif value == RELOAD:
            use(state, human, "ammo", log)
            human.arm(human.weapon)
            state.push(self)
        else:
            self.walk_and_act(state, value, is_bot, log)

    def walk_and_act(self, state: Plague, value: str, is_bot: bool, log: Log) -> None:
        """A person is told only of a way that they have not seen: the walk to a deed they named."""
        human = state.human(self.name)
        paths = human_reach(state, human)
        deeds = actions(state, human, paths)
        deed = next((each for each in deeds if value in (each.answer, each.steered_id)), None)
        path = paths[deed.pose if deed else pose_named(value)]
        is_unseen = bool(path and deed and value == deed.id)
        is_own = not is_bot and not (is_unseen and value != advise(state, human, self.last).value)
        state.push(HumanActs(self.name, deed.verb if deed else "move"))
        walk(state, human, path, is_own, log)
        if deed:
            act(state, human, deed, is_own, log)


def walk(state: Plague, human: Human, path: Path, is_own: bool, log: Log) -> None:
    if path:
        way, is_bot = (human.pose, *path), not state.is_person(human.name)
        moving.leave_the_lock(human, log)
        moving.move(state, human, path, log, done=is_own)
        near = state.house.spot_near(human.square)
        log.append(Moved(human.name, human.pose, len(path), near, way, is_bot))
        state.ap -= len(path)


def act(state: Plague, human: Human, deed: Action, is_own: bool, log: Log) -> None:
    if deed.verb == "attack":
        state.push(Attack(human.name, deed.target))
        return
    if deed.verb == "car":
        unlock_car(state, human, log)
        return
    state.ap -= 1
    moving.leave_the_lock(human, log)
    if deed.verb == "search":
        is_last = unsearched(state) == [deed.target]
        human.searched.append(deed.target)
        state.eventful = True
        log.append(Searched(human.name, deed.target, state.house.search_spot(deed.target), is_last))
        state.push(Draw(human.name, deed.target))
    else:
        is_built = deed.verb == "barricade"
        moving.change_barricade(
            state, deed.target, "built" if is_built else "taken down", log, is_own
        )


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
        moving.take_off(state, human, log)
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
    if humans[1:]:
        log.append(NewScene())
    for human in humans:
        moving.take_off(state, human, log)
        human.fate, human.car_ap = "escaped", 0
    if humans:
        log.append(Escaped([human.name for human in humans]))


class StartCar(Step[Plague, Throw], tag="StartCar"):
    """L13: one try a turn."""

    name: PlayerName

    def ask(self, state: Plague) -> Prompt | None:
        if state.human(self.name).fate != "in the car" or is_over(state):
            return None
        words = questions.start_the_car(self.name)
        dice = (Dice(self.name, 1, 1),)
        return Roll(text=words.full, short=words.short, actor=self.name, dice=dice, topics=("car",))

    def play(self, state: Plague, value: Throw, log: Log) -> None:
        if not value:
            return
        moving.scene_if_bot(state, self.name, log)
        if value == [[STARTS_ON]]:
            drive_off(state, [state.human(self.name)], log)
        else:
            log.append(CarTried(self.name, "stalled"))
