"""Attacks by both sides, wounds and turning."""

from typing import TypeAlias

from companion.kit.events import Log
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import (
    DONE,
    LEAVE_TO_SHAMBLER,
    Choice,
    Dice,
    Option,
    Prompt,
    Roll,
)
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_plague.events import Outcome, Resisted, Struck, Turned, Used
from companion.zombie_plague.orders import piece_of
from companion.zombie_plague.rules.cards import BARE_HANDS, WEAPONS, kill_chance
from companion.zombie_plague.rules.endings import is_over
from companion.zombie_plague.rules.figures import nearest_free, prey, pushed_line, targets
from companion.zombie_plague.rules.squares import (
    FACINGS,
    STRIDES,
    facing_of,
    pose_at,
    square_name,
)
from companion.zombie_plague.state import ZOMBIES, Human, Plague, Zombie
from companion.zombie_plague.steps import moving
from companion.zombie_plague.steps.searching import Draw
from companion.zombie_plague.texts import questions

OOPS, BODY_SHOT, HEAD_SHOT = 1, 5, 6
USE, KEEP = "use", "keep"

Throw: TypeAlias = list[list[int]] | str | None
"""The answer to a roll: its faces, an option, or None if nobody was asked."""


def odds(state: Plague, chance: float) -> float | None:
    return chance if state.rules.show_odds else None


def verdict(
    state: Plague, attacker: Human | Zombie, target: Human | Zombie, outcome: Outcome, log: Log
) -> None:
    """Logs a throw's outcome. A push or a wound moves the target, and any line behind it."""
    is_shambler = isinstance(attacker, Human) and not state.is_person(attacker.name)
    replay = (attacker.square, target.square) if is_shambler else ()
    towards = facing_of(attacker.pose)
    line = pushed_line(state, target, towards) if outcome in ("push", "wound") else []
    pushed = [(each.who, each.square + STRIDES[towards]) for each in line]
    weapon = attacker.wields if isinstance(attacker, Human) else ""
    log.append(Struck(attacker.who, target.who, outcome, pushed, weapon, replay))
    for each in reversed(line):
        moving.shove(
            state, each, pose_at(each.square + STRIDES[towards], facing_of(each.pose)), log
        )


def wound(state: Plague, attacker: Human | Zombie, human: Human, log: Log) -> None:
    """L6: they fall back, are offered their Med-Pak, and then roll."""
    verdict(state, attacker, human, "wound", log)
    state.push(OfferMedPak(human.name, attacker.name if isinstance(attacker, Human) else ZOMBIES))


def strike(state: Plague, human: Human, target: Human | Zombie, face: int, log: Log) -> None:
    """What a face other than an OOPS does, once it counts."""
    if face < WEAPONS[human.wields].kills_on:
        verdict(state, human, target, "push" if face == BODY_SHOT else "miss", log)
    elif isinstance(target, Human):
        wound(state, human, target, log)
    else:
        verdict(state, human, target, "kill", log)
        moving.take_off(state, target, log)
        state.zombies.remove(target)
        if target.kind == "surprise":
            # The card waits for the rest of a blast, which a new weapon would cut short.
            at = len(state.stack)
            while isinstance(state.stack[at - 1], Blast):
                at -= 1
            state.stack.insert(at, Draw(human.name, human.square))


def oops(state: Plague, human: Human) -> Outcome:
    """L8."""
    if human.wields == "chainsaw":
        state.push(OfferMedPak(human.name, human.name))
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
    moving.scene_if_bot(state, human.name, log)
    if face == OOPS:
        verdict(state, human, target, oops(state, human), log)
    elif human.wields == BARE_HANDS and face >= BODY_SHOT and isinstance(target, Zombie):
        verdict(state, human, target, "match", log)
        state.push(SecondRoll(human.name, target.number, face))
    else:
        strike(state, human, target, face, log)


def attack_roll(state: Plague, human: Human, hit: list[Human | Zombie], may_stop: bool) -> Roll:
    """For the first of those who are hit."""
    target, friends = hit[0], [each.name for each in hit if isinstance(each, Human)]
    words = questions.attack_roll(human, target.who, friends)
    return Roll(
        text=words.full,
        short=words.short,
        actor=human.name,
        defender=target.name if isinstance(target, Human) else "",
        dice=(Dice(human.name, 1, 1),),
        options=(stop(state.ap), LEAVE_TO_SHAMBLER) if may_stop else (LEAVE_TO_SHAMBLER,),
        default=DONE if may_stop else None,
        suggests=not may_stop,
        odds=odds(state, kill_chance(human.wields)),
        places=(square_name(human.square), square_name(target.square)),
        topics=("attacking", "weapons") if human.loads else ("attacking",),
    )


def stop(ap: int) -> Option:
    return Option(DONE, questions.stop_attacking(ap))


class Attack(Step[Plague, Throw], tag="Attack"):
    """Each throw costs 1 AP. While the same zombie can be hit, they need only throw again."""

    name: PlayerName
    zombie: int

    def aim(self, state: Plague) -> list[Human | Zombie]:
        human = state.human(self.name)
        if human.fate != "playing" or not state.ap or is_over(state):
            return []
        hit = targets(state, human, human.pose, state.figures())
        return hit if state.zombie(self.zombie) in hit else []

    def ask(self, state: Plague) -> Prompt | None:
        hit = self.aim(state)
        return attack_roll(state, state.human(self.name), hit, may_stop=True) if hit else None

    def play(self, state: Plague, value: Throw, log: Log) -> None:
        if not isinstance(value, list):
            return
        human = state.human(self.name)
        first, *rest = self.aim(state)
        state.ap -= 1
        state.eventful = True
        state.push(*(Blast(self.name, each.who) for each in rest), self)
        resolve(state, human, first, value[0][0], log)
        moving.leave_the_lock(human, log)


class Blast(Step[Plague, Throw], tag="Blast"):
    """L10: the throw for one more figure in a shotgun's lanes, unless it has run empty."""

    name: PlayerName
    target: PlayerName | int

    def ask(self, state: Plague) -> Prompt | None:
        human, target = state.human(self.name), state.figure(self.target)
        if target is None or human.fate != "playing" or not WEAPONS[human.wields].spreads:
            return None
        return attack_roll(state, human, [target], may_stop=False)

    def play(self, state: Plague, value: Throw, log: Log) -> None:
        if isinstance(value, list) and (target := state.figure(self.target)):
            resolve(state, state.human(self.name), target, value[0][0], log)


class SecondRoll(Step[Plague, Throw], tag="SecondRoll"):
    """L7."""

    name: PlayerName
    zombie: int
    face: int

    def ask(self, state: Plague) -> Prompt | None:
        zombie = state.zombie(self.zombie)
        if zombie is None or state.human(self.name).fate != "playing":
            return None
        words = questions.second_roll(self.name, self.zombie, self.face == HEAD_SHOT)
        return Roll(
            text=words.full,
            short=words.short,
            actor=self.name,
            dice=(Dice(self.name, 1, 1),),
            odds=odds(state, 1 / 6),
            places=(square_name(zombie.square),),
        )

    def play(self, state: Plague, value: Throw, log: Log) -> None:
        if not isinstance(value, list) or not (zombie := state.zombie(self.zombie)):
            return
        moving.scene_if_bot(state, self.name, log)
        if value[0][0] == self.face:
            strike(state, state.human(self.name), zombie, self.face, log)
        else:
            verdict(state, state.human(self.name), zombie, "miss", log)


def offer(human: Human, item: str) -> Prompt | None:
    if item not in human.items or human.fate != "playing":
        return None
    words = questions.use_item(human.name, item)
    return Choice(
        text=words.full,
        short=words.short,
        actor=human.name,
        options=(Option(USE, questions.use_it()), Option(KEEP, questions.keep_it())),
        default=USE,
    )


def use(state: Plague, human: Human, item: str, log: Log) -> None:
    human.items.remove(item)
    log.append(Used(human.name, item))
    moving.pass_card(state, human, item, log, is_gained=False)


class OfferAmmo(Step[Plague, str | None], tag="OfferAmmo"):
    name: PlayerName

    def ask(self, state: Plague) -> Prompt | None:
        human = state.human(self.name)
        is_empty = human.wields != human.weapon
        return offer(human, "ammo") if is_empty else None

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value == USE:
            human = state.human(self.name)
            use(state, human, "ammo", log)
            human.loads = 1


class OfferMedPak(Step[Plague, str | None], tag="OfferMedPak"):
    name: PlayerName
    by: PlayerName = ""

    def ask(self, state: Plague) -> Prompt | None:
        return offer(state.human(self.name), "med-pak")

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value == USE:
            use(state, state.human(self.name), "med-pak", log)
        else:
            state.push(WoundRoll(self.name, self.by))


class WoundRoll(Step[Plague, Throw], tag="WoundRoll"):
    name: PlayerName
    by: PlayerName = ""

    def ask(self, state: Plague) -> Prompt | None:
        human = state.human(self.name)
        if human.fate != "playing":
            return None
        words = questions.wound_roll(self.name)
        return Roll(
            text=words.full,
            short=words.short,
            actor=self.name,
            dice=(Dice(self.name, 1, 1),),
            places=(square_name(human.square),),
            topics=("wounds",),
        )

    def play(self, state: Plague, value: Throw, log: Log) -> None:
        if value:
            moving.scene_if_bot(state, self.name, log)
        if value == [[OOPS]]:
            turn_and_offer(state, state.human(self.name), self.by, log)
        elif value:
            log.append(Resisted(self.name))


def turn(state: Plague, human: Human, by: str, log: Log, has_figure: bool) -> Zombie | None:
    """Their zombie stands where they stood or, if they were in the car, by its door."""
    piece, place, is_verdict = (
        piece_of(state, human),
        square_name(human.square),
        moving.is_verdict(log),
    )
    human.fate, human.car_ap = "turned", 0
    log.append(Turned(human.name, by))
    squares = nearest_free(state, human.square)
    if not squares:
        return None
    zombie = state.add_zombie(pose_at(squares[0], facing_of(human.pose)), "turned")
    if has_figure:
        moving.find_a_figure(state, zombie, log)
        into, facing = piece_of(state, zombie), FACINGS[facing_of(zombie.pose)]
        log.append(Order("swap", piece, place, into=into, value=facing, verdict=is_verdict))
    else:
        moving.put_on(state, zombie, log)
    return zombie


def turn_and_offer(state: Plague, human: Human, by: str, log: Log) -> None:
    if zombie := turn(state, human, by, log, moving.has_figure(human)):
        state.push(OfferOwnZombie(human.name, zombie.number))


class OfferOwnZombie(Step[Plague, str | None], tag="OfferOwnZombie"):
    name: PlayerName
    zombie: int

    def ask(self, state: Plague) -> Prompt | None:
        if state.zombie(self.zombie) is None or not state.in_play or not state.is_person(self.name):
            return None
        words = questions.own_zombie(self.name, self.zombie)
        play, leave = questions.own_zombie_answers()
        return Choice(
            text=words.full,
            short=words.short,
            actor=self.name,
            options=(Option("play", play), Option("horde", leave)),
            default="play",
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value == "play" and (zombie := state.zombie(self.zombie)):
            zombie.player = self.name


class Bite(Step[Plague, Throw], tag="Bite"):
    """L6: a zombie attacks the human whom it faces, for as long as it has AP."""

    zombie: int
    player: PlayerName = ""
    """The person who moves it. Empty for Shambler."""

    def is_shamblers(self, state: Plague, human: Human) -> bool:
        """Whether Shambler throws unasked."""
        if state.is_person(self.player):
            return False
        return state.rules.zombie_dice == "shambler" or not state.is_person(human.name)

    def ask(self, state: Plague) -> Prompt | None:
        zombie = state.zombie(self.zombie)
        if not zombie or not zombie.ap or not (human := prey(state, zombie.pose)):
            return None
        player = self.player if state.is_person(self.player) else ""
        words = questions.bite(zombie.number, human.name)
        return Roll(
            text=words.full,
            short=words.short,
            actor=player or human.name,
            defender=human.name,
            for_shambler=self.is_shamblers(state, human),
            dice=(Dice(ZOMBIES, 2, 2),),
            options=(stop(zombie.ap), LEAVE_TO_SHAMBLER) if player else (LEAVE_TO_SHAMBLER,),
            odds=odds(state, 1 / 6),
            places=(square_name(zombie.square), square_name(human.square)),
            topics=("wounds",),
        )

    def play(self, state: Plague, value: Throw, log: Log) -> None:
        zombie = state.zombie(self.zombie)
        if not isinstance(value, list) or not zombie or not (human := prey(state, zombie.pose)):
            return
        zombie.ap -= 1
        state.eventful = True
        state.push(self)
        log += [NewScene()] if self.is_shamblers(state, human) else []
        first, second = value[0]
        if first == second:
            wound(state, zombie, human, log)
        else:
            verdict(state, zombie, human, "miss", log)
