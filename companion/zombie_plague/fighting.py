"""Attacks by both sides, wounds and turning."""

from typing import Any

from companion.kit.events import Log
from companion.kit.game import Step
from companion.kit.prompts import (
    DONE,
    LEAVE_TO_SHAMBLER,
    Choice,
    Dice,
    Item,
    Option,
    Prompt,
    Roll,
    Value,
)
from companion.zombie_plague.cards import BARE_HANDS, EFFECTS, NAMES, WEAPONS, kill_chance
from companion.zombie_plague.events import Outcome, Resisted, Struck, Turned, Used
from companion.zombie_plague.rules import is_over, nearest_free, prey, pushed_line, targets
from companion.zombie_plague.searching import Draw
from companion.zombie_plague.squares import (
    STRIDES,
    Facing,
    Square,
    facing_of,
    pose_at,
    pose_name,
    square_name,
)
from companion.zombie_plague.state import ZOMBIES, Human, Plague, Zombie

OOPS, BODY_SHOT, HEAD_SHOT = 1, 5, 6
STOP = Option(DONE, "Stop attacking")
USE, KEEP = "use", "keep"


def odds(state: Plague, chance: float) -> float | None:
    return chance if state.rules.show_odds else None


def figure_named(state: Plague, target: str | int) -> Human | Zombie | None:
    """A human by name or a zombie by number, if still on the board."""
    if isinstance(target, int):
        return state.zombie(target)
    return next((human for human in state.standing if human.name == target), None)


def push(state: Plague, figure: Human | Zombie, towards: Facing) -> list[tuple[str, Square]]:
    line = pushed_line(state, figure, towards)
    for each in line:
        each.pose = pose_at(each.square + STRIDES[towards], facing_of(each.pose))
        if isinstance(each, Human):
            each.car_ap = 0
    return [(each.name, each.square) for each in line]


def wound(state: Plague, attacker: str, human: Human, towards: Facing, log: Log) -> None:
    """L6: they fall back, are offered their Med-Pak, and then roll."""
    log.append(Struck(attacker, human.name, "wound", push(state, human, towards)))
    state.push(OfferMedPak(human.name))


def strike(state: Plague, human: Human, target: Human | Zombie, face: int, log: Log) -> None:
    """What a face other than an OOPS does, once it counts."""
    towards = facing_of(human.pose)
    if face < WEAPONS[human.wields].kills_on:
        pushed = push(state, target, towards) if face == BODY_SHOT else []
        log.append(Struck(human.name, target.name, "push" if face == BODY_SHOT else "miss", pushed))
    elif isinstance(target, Human):
        wound(state, human.name, target, towards, log)
    else:
        log.append(Struck(human.name, target.name, "kill"))
        state.remove_zombie(target)
        if target.kind == "surprise":
            # The card waits for the rest of a blast, which a new weapon would cut short.
            at = len(state.stack)
            while isinstance(state.stack[at - 1], Blast):
                at -= 1
            state.stack.insert(at, Draw(human.name, human.square))


def oops(state: Plague, human: Human) -> Outcome:
    """L8."""
    if human.wields == "chainsaw":
        state.push(OfferMedPak(human.name))
        return "kickback"
    if not WEAPONS[human.wields].barrels:
        state.ap = 0
        return "fumble"
    human.loads -= 1
    if human.loads:
        return "barrel"
    state.push(OfferAmmo(human.name))
    return "empty"


def resolve(state: Plague, human: Human, target: Human | Zombie, face: int, log: Log) -> None:
    if face == OOPS:
        log.append(Struck(human.name, target.name, oops(state, human)))
    elif human.wields == BARE_HANDS and face >= BODY_SHOT and isinstance(target, Zombie):
        log.append(Struck(human.name, target.name, "match"))
        state.push(SecondRoll(human.name, target.number, face))
    else:
        strike(state, human, target, face, log)


def attack_roll(state: Plague, human: Human, target: Human | Zombie, may_stop: bool) -> Roll:
    effect = EFFECTS[human.wields] if isinstance(target, Zombie) else "A 5 pushes, a 6 wounds"
    left = f" ({state.ap} AP left)" if may_stop else ""
    return Roll(
        text=f"{human.name} attacks {target.name}{left}. Throw one die. "
        f"{NAMES[human.weapon]}{' (empty)' * (human.weapon != human.wields)}: "
        f"{effect[0].lower()}{effect[1:]}.",
        short=f"{human.name} v {target.name}",
        actor=human.name,
        dice=(Dice(human.name, 1, 1),),
        options=(STOP, LEAVE_TO_SHAMBLER) if may_stop else (LEAVE_TO_SHAMBLER,),
        default=DONE if may_stop else None,
        odds=odds(state, kill_chance(human.wields)),
        places=(square_name(human.square), square_name(target.square)),
    )


class Attack(Step[Any, Any], tag="Attack"):
    """Each throw costs 1 AP. While the same zombie can be hit, they need only throw again."""

    name: str
    zombie: int

    def aim(self, state: Plague) -> list[Human | Zombie]:
        human = state.human(self.name)
        if human.fate != "playing" or not state.ap or is_over(state):
            return []
        hit = targets(state, human, human.pose, state.figures())
        return hit if state.zombie(self.zombie) in hit else []

    def ask(self, state: Plague) -> Prompt | None:
        hit = self.aim(state)
        return attack_roll(state, state.human(self.name), hit[0], may_stop=True) if hit else None

    def play(self, state: Plague, value: Value, log: Log) -> None:
        if value in (None, DONE):
            return
        human = state.human(self.name)
        first, *rest = self.aim(state)
        state.ap -= 1
        state.eventful, human.car_ap = True, 0
        others = [each.number if isinstance(each, Zombie) else each.name for each in rest]
        state.push(*(Blast(self.name, target) for target in others), self)
        resolve(state, human, first, value[0][0], log)


class Blast(Step[Any, Any], tag="Blast"):
    """L10: the throw for one more figure in a shotgun's lanes, unless it has run empty."""

    name: str
    target: str | int

    def ask(self, state: Plague) -> Prompt | None:
        human, target = state.human(self.name), figure_named(state, self.target)
        if target is None or human.fate != "playing" or not WEAPONS[human.wields].spreads:
            return None
        return attack_roll(state, human, target, may_stop=False)

    def play(self, state: Plague, value: Value, log: Log) -> None:
        if value and (target := figure_named(state, self.target)):
            resolve(state, state.human(self.name), target, value[0][0], log)


class SecondRoll(Step[Any, Any], tag="SecondRoll"):
    """L7."""

    name: str
    zombie: int
    face: int

    def ask(self, state: Plague) -> Prompt | None:
        zombie = state.zombie(self.zombie)
        if zombie is None or state.human(self.name).fate != "playing":
            return None
        deed = "kill" if self.face == HEAD_SHOT else "push"
        return Roll(
            text=f"{self.name}, throw again: another {self.face} will {deed} {zombie.name}.",
            short=f"Again: {self.face} to {deed}",
            actor=self.name,
            dice=(Dice(self.name, 1, 1),),
            odds=odds(state, 1 / 6),
            places=(square_name(zombie.square),),
        )

    def play(self, state: Plague, value: Value, log: Log) -> None:
        if not value or not (zombie := state.zombie(self.zombie)):
            return
        if value[0][0] == self.face:
            strike(state, state.human(self.name), zombie, self.face, log)
        else:
            log.append(Struck(self.name, zombie.name, "miss"))


def offer(human: Human, item: str, text: str) -> Prompt | None:
    if item not in human.items or human.fate != "playing":
        return None
    return Choice(
        text=f"{human.name}, use your {NAMES[item]} {text}?",
        short=f"Use the {NAMES[item]}?",
        actor=human.name,
        options=(Option(USE, f"Use the {NAMES[item]}"), Option(KEEP, "Keep it")),
        default=USE,
    )


def use(human: Human, item: str, log: Log) -> None:
    human.items.remove(item)
    log.append(Used(human.name, item))


class OfferAmmo(Step[Any, Any], tag="OfferAmmo"):
    name: str

    def ask(self, state: Plague) -> Prompt | None:
        human = state.human(self.name)
        is_empty = human.wields != human.weapon
        return offer(human, "ammo", "to cancel the OOPS") if is_empty else None

    def play(self, state: Plague, value: Value, log: Log) -> None:
        if value == USE:
            human = state.human(self.name)
            use(human, "ammo", log)
            human.loads = 1


class OfferMedPak(Step[Any, Any], tag="OfferMedPak"):
    name: str

    def ask(self, state: Plague) -> Prompt | None:
        return offer(state.human(self.name), "med-pak", "in place of the throw for turning")

    def play(self, state: Plague, value: Value, log: Log) -> None:
        if value == USE:
            use(state.human(self.name), "med-pak", log)
        else:
            state.push(WoundRoll(self.name))


class WoundRoll(Step[Any, Any], tag="WoundRoll"):
    name: str

    def ask(self, state: Plague) -> Prompt | None:
        human = state.human(self.name)
        if human.fate != "playing":
            return None
        return Roll(
            text=f"{self.name} is wounded. Throw one die: a 1 turns you into a zombie.",
            short=f"{self.name}: a 1 turns you",
            actor=self.name,
            dice=(Dice(self.name, 1, 1),),
            places=(square_name(human.square),),
        )

    def play(self, state: Plague, value: Value, log: Log) -> None:
        if value == [[OOPS]]:
            turn(state, state.human(self.name), log)
        elif value:
            log.append(Resisted(self.name))


def turn(state: Plague, human: Human, log: Log) -> None:
    """Their zombie stands where they stood or, if they were in the car, by its door."""
    human.fate, human.car_ap = "turned", 0
    log.append(Turned(human.name))
    for square in nearest_free(state, human.square)[:1]:
        zombie = state.add_zombie(pose_at(square, facing_of(human.pose)), "turned")
        swap = f"It takes the place of {human.name}, at {pose_name(zombie.pose)}."
        state.chores.append(
            Item(f"{human.name} is now {zombie.name}", "Turned", swap, (square_name(square),))
        )
        state.push(OfferOwnZombie(human.name, zombie.number))


class OfferOwnZombie(Step[Any, Any], tag="OfferOwnZombie"):
    name: str
    zombie: int

    def ask(self, state: Plague) -> Prompt | None:
        if state.zombie(self.zombie) is None or not state.in_play:
            return None
        return Choice(
            text=f"{self.name}, you are now Zombie {self.zombie}. Will you move it yourself?",
            short="Play your zombie?",
            actor=self.name,
            options=(Option("play", "I will play it"), Option("horde", "It joins the horde")),
            default="play",
        )

    def play(self, state: Plague, value: Value, log: Log) -> None:
        if value == "play" and (zombie := state.zombie(self.zombie)):
            zombie.player = self.name


class Bite(Step[Any, Any], tag="Bite"):
    """L6: a zombie attacks the human whom it faces, for as long as it has AP."""

    zombie: int
    player: str = ""
    """The person who moves it. Empty for Shambler."""

    def ask(self, state: Plague) -> Prompt | None:
        zombie = state.zombie(self.zombie)
        if not zombie or not zombie.ap or not (human := prey(state, zombie.pose)):
            return None
        return Roll(
            text=f"{zombie.name} attacks {human.name}. Throw two dice for it: doubles wound.",
            short=f"{zombie.name} bites {human.name}",
            actor=self.player or human.name,
            for_shambler=not self.player and state.rules.zombie_dice == "shambler",
            dice=(Dice(ZOMBIES, 2, 2),),
            options=(STOP, LEAVE_TO_SHAMBLER) if self.player else (LEAVE_TO_SHAMBLER,),
            odds=odds(state, 1 / 6),
            places=(square_name(zombie.square), square_name(human.square)),
        )

    def play(self, state: Plague, value: Value, log: Log) -> None:
        zombie = state.zombie(self.zombie)
        if value in (None, DONE) or not zombie or not (human := prey(state, zombie.pose)):
            return
        zombie.ap -= 1
        state.eventful = True
        state.push(self)
        first, second = value[0]
        if first == second:
            wound(state, zombie.name, human, facing_of(zombie.pose), log)
        else:
            log.append(Struck(zombie.name, human.name, "miss"))
