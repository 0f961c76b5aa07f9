"""Things that happen in a tray on a game night. Each fails on a phantom or a missed throw."""

import math

import numpy as np

from tests.vision import lost_views, real_cameras, tricky_dice
from tests.vision.night import battle
from vision.drawn import DrawnDie
from vision.reasons import Why


def tumbling(night):
    night.prompt()
    night.throw()


def a_die_spins_for_seconds(night):
    night.prompt()
    faces = [night.faces(3), night.faces(2)]
    is_blurred = night.chance.random() < 0.5

    def spin():
        for _ in night.stage.tumble(
            [("red", face) for face in faces[0]] + [("white", face) for face in faces[1]], 0.5
        ):
            night.stage.dice[which].angle = 700 * night.seconds
            night.stage.dice[which].is_blurred = is_blurred
            yield
        top = night.stage.dice[which]
        for _ in night.stage.steps(night.chance.uniform(1.5, 2.5)):
            top.angle += night.chance.uniform(20, 70)
            yield
        top.is_blurred = False
        yield

    which = night.chance.randrange(5)
    night.play(spin())
    night.check()
    night.wait()
    night.expect(faces)


def the_same_faces_twice(night):
    faces = night.any_throw()
    night.prompt()
    night.throw(faces)
    night.prompt()
    night.clear()
    night.throw(faces)


def a_hand_passes(night):
    night.leave_dice()
    stage = night.stage
    night.play(stage.reach((0.1 * stage.width, night.chance.uniform(0.1, 0.6) * stage.height), 0.2))
    night.play(stage.reach((0.5 * stage.width, 0.3 * stage.height), 0.2))
    if night.chance.random() < 0.5:
        night.wait(night.chance.choice([0.3, 1.2]))
    night.play(stage.reach((0.9 * stage.width, night.chance.uniform(0.1, 0.6) * stage.height), 0.2))
    night.play(stage.withdraw(0.2))
    night.finish()


def a_hand_grabs_the_dice_after_half_a_second(night):
    night.prompt()
    night.throw(wait=0.5)
    night.prompt()
    night.clear()
    night.finish()


def a_die_is_held(night):
    """It is held still in view, and then taken away or put down."""
    night.prompt()
    stage = night.stage
    spot = (night.chance.uniform(0.3, 0.7) * stage.width, 0.7 * stage.height)
    x, y = stage.hand = stage.outside(spot)
    die = DrawnDie("red", night.chance.randint(1, 6), x - 0.4 * stage.size, y - 2.95 * stage.size)
    stage.dice.append(die)
    night.play(stage.reach(spot, 0.3, [die]))
    night.wait(night.chance.choice([0.5, 1.3]))
    night.play(stage.withdraw(0.3, [die] if night.chance.random() < 0.6 else []))
    night.finish()


def slow_clearing(night):
    """One die at a time, and the fingers nudge one of those that remain."""
    night.leave_dice()
    stage = night.stage
    nudged = night.chance.choice(stage.dice)
    night.play(stage.reach((nudged.x, nudged.y + 2 * stage.size), 0.2))
    night.play(night.slide(nudged, night.chance.uniform(0.3, 1.2), 0.15))
    night.play(stage.withdraw(0.2))
    for die in night.chance.sample(stage.dice, len(stage.dice)):
        night.wait(0.25)
        assert not any(night.tray.status.dice), "part of a throw was taken"
        night.play(stage.pick_up([die], 0.35))
    night.finish()


def flicker(night):
    """Mains light beats against the shutter: the whole picture pulses, and bands roll down it."""
    rows, beat = np.linspace(0, 9, 40)[:, None, None] * np.ones(3), night.chance.uniform(10, 40)
    night.light = lambda at: 0.9 + 0.1 * math.sin(beat * at) + 0.05 * np.sin(rows + 0.6 * beat * at)
    night.leave_dice()
    night.wait(0.5)
    night.finish()


def a_lamp_is_switched_on(night):
    """It is warm, and stands to one side. It may come on while the dice are in the air."""
    lamp = np.array([[[0.85, 1.0, 1.1], [0.65, 0.75, 0.85]]])[:, :: night.chance.choice([1, -1])]
    on_at = night.seconds + night.chance.uniform(0.7, 2.4)
    night.light = lambda at: lamp if at > on_at else np.full((1, 2, 3), 0.55)
    night.leave_dice()
    night.wait(0.6)
    night.finish()


def sides_throw_in_turn(night):
    """With their own dice, or with the same ones when the defender needs three."""
    faces = night.any_throw()
    shares = night.chance.random() < 0.5
    night.prompt(battle(defence=3 if shares else 2))
    night.toss(red=faces[0])
    night.check()
    if shares:
        faces[1] = night.faces(3)
        night.clear()
    night.toss(**{"red" if shares else "white": faces[1]})
    night.expect(faces)


def a_settled_die_is_knocked(night):
    faces = night.any_throw()
    night.prompt()
    night.toss(red=faces[0])
    die = night.chance.choice(night.stage.dice)
    night.play(night.stage.tumble([("white", face) for face in faces[1]], 0.35))
    night.play(night.slide(die, night.chance.uniform(0.4, 1.6), face=die.face % 6 + 1))
    night.wait()
    night.expect(faces)


def too_many_dice(night):
    night.prompt(battle(attack=2, defence=2))
    faces = [night.faces(2), night.faces(2)]
    night.toss(red=night.faces(3), white=night.faces(2))
    night.check()
    assert night.why in (Why.TOO_MANY, Why.TOO_MANY_FOR_SIDE)
    night.clear()
    night.throw(faces)


def too_few_dice(night):
    """One of three bounces out of the tray, and is thrown again alone."""
    night.prompt(battle(least=3))
    faces = [night.faces(3), night.faces(2)]
    night.toss(red=faces[0][1:], white=faces[1][:1])
    night.check()
    assert night.why == Why.MORE_DICE
    night.toss(red=faces[0][:1])
    night.expect([faces[0], faces[1][:1]])


def a_cocked_die(night):
    """It leans at 45 degrees. The others are kept, and it alone is thrown again."""
    night.prompt()
    faces = [night.faces(3), night.faces(2)]
    night.toss(wait=0, red=[*faces[0][1:], night.chance.randint(1, 6)], white=faces[1])
    cocked = night.stage.dice[2]
    cocked.tilt = 45
    night.wait()
    night.check()
    assert night.why in (Why.DOUBTFUL_FACE, Why.NO_FACE, Why.IS_THAT_ALL)
    night.clear([cocked])
    night.toss(red=faces[0][:1])
    night.expect(faces)


def dice_lie_there_after_an_undo(night):
    """They are not thrown again by lying there, but OK takes them."""
    night.prompt()
    night.throw()
    night.prompt()
    night.wait(0.6)
    night.check()
    night.note(night.tray.use_lying())
    night.expect(night.due[0])


def the_dice_are_snatched_and_dropped_again(night):
    """The hand never leaves the picture, and the tray is never still or empty."""
    night.leave_dice()
    stage, faces = night.stage, night.any_throw()
    for die in list(stage.dice):
        night.play(stage.reach((die.x, die.y), 0.1))
        stage.dice.remove(die)
    night.play(stage.reach((night.chance.uniform(0.2, 0.8) * stage.width, stage.height * 0.8), 0.2))
    dice = [("red", face) for face in faces[0]] + [("white", face) for face in faces[1]]
    leaving = stage.withdraw(0.35)
    night.play(next(leaving, None) for _ in stage.tumble(dice, 0.6, start=stage.hand))
    night.wait()
    night.expect(faces)


def a_throw_knocks_a_die_that_was_left(night):
    """It is the attacker's colour, and is no part of the throw."""
    stage, faces = night.stage, [night.faces(2), night.faces(2)]
    stage.dice.append(left := DrawnDie("red", 6, *stage.free_spot()))
    night.wait()
    night.prompt()
    night.toss(wait=0, red=faces[0], white=faces[1])
    night.play(night.slide(left, night.chance.uniform(0.4, 1.5)))
    night.wait()
    night.expect(faces)


def a_die_is_flicked_aside_before_a_throw(night):
    """It rolls from the fingers, and the hand shakes the next dice in view."""
    stage, faces = night.stage, [night.faces(2), night.faces(2)]
    stage.dice.append(left := DrawnDie("red", 6, stage.width / 2, stage.height / 3))
    night.wait()
    night.prompt()
    night.play(stage.reach((left.x, left.y + stage.size), 0.2))
    night.play(stage.reach((left.x, stage.height), 0.1))
    night.play(night.slide(left, 1.3, face=3))
    for shake in range(6):
        night.play(stage.reach((left.x + 20 * (-1) ** shake, stage.height + 20), 0.15))
    night.play(stage.withdraw(0.1))
    night.throw(faces)


def both_sides_share_dice_of_one_colour(night):
    """The defender takes two of the attacker's three, and leaves the third."""
    faces = [night.faces(3), night.faces(2)]
    night.prompt()
    night.toss(blue=faces[0])
    night.clear(night.stage.dice[:2])
    night.toss(blue=faces[1])
    night.expect(faces)


def dice_land_just_before_the_prompt(night):
    night.prompt([])
    night.toss(wait=0.07, red=night.faces(2), white=night.faces(2))
    night.prompt()
    night.finish()


def the_table_is_bumped(night):
    night.leave_dice()
    for reach in (8, 6, 6, 4):
        night.shift = (night.chance.uniform(-reach, reach), night.chance.uniform(-reach, reach))
        night.wait(0.05)
    night.finish()


def somebody_leans_over(night):
    """Their shadow creeps across the tray, and is still there for the next throw."""
    night.leave_dice()
    across, since = np.linspace(0, 1, 32)[None, :, None] * np.ones(3), night.seconds
    depth = night.chance.uniform(0.25, 0.5)
    night.light = lambda at: 1 - depth * np.clip(4 * (min(0.7, at - since) - across), 0, 1)
    night.wait(0.5)
    night.finish()


SCENES = [
    tumbling,
    a_die_spins_for_seconds,
    the_same_faces_twice,
    a_hand_passes,
    a_hand_grabs_the_dice_after_half_a_second,
    a_die_is_held,
    slow_clearing,
    flicker,
    a_lamp_is_switched_on,
    sides_throw_in_turn,
    a_settled_die_is_knocked,
    too_many_dice,
    too_few_dice,
    a_cocked_die,
    dice_lie_there_after_an_undo,
    the_dice_are_snatched_and_dropped_again,
    a_throw_knocks_a_die_that_was_left,
    a_die_is_flicked_aside_before_a_throw,
    both_sides_share_dice_of_one_colour,
    dice_land_just_before_the_prompt,
    the_table_is_bumped,
    somebody_leans_over,
    *real_cameras.SCENES,
    *lost_views.SCENES,
    *tricky_dice.SCENES,
]
