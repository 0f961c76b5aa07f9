"""Dice that are pushed, cocked, hidden or late. The tray must be right about them, or ask."""

from tests.vision.night import battle
from vision.drawn import DrawnDie


def a_die_is_pushed_across_the_tray(night):
    stage, chance = night.stage, night.chance
    die = DrawnDie("red", 6, 2 * stage.size, chance.uniform(2, 5) * stage.size)
    stage.dice.append(die)
    night.wait()
    night.prompt(battle(attack=1)[:1])
    night.play(stage.reach((die.x, die.y + stage.size), 0.2))
    leaving = stage.withdraw(0.3)
    night.play(next(leaving, None) for _ in night.slide(die, chance.uniform(3.5, 6), 0.4, 2))
    night.play(leaving)
    night.wait()
    night.check()
    night.prompt()
    night.finish()


def a_die_is_cocked_with_few_beside_it(night):
    sides = night.chance.choice([1, 2])
    night.prompt(battle()[:sides])
    faces = [night.faces(1) for _ in range(sides)]
    night.toss(wait=0, **dict(zip(("red", "white"), faces, strict=False)))
    cocked = night.stage.dice[0]
    cocked.tilt = night.chance.uniform(38, 45)
    night.wait()
    night.check()
    assert night.why
    cocked.tilt = 0
    night.prompt()
    night.finish()


def a_hand_snatches_a_die_as_it_stops(night):
    stage, faces = night.stage, [night.faces(3), night.faces(2)]
    night.prompt()
    night.toss(wait=0, red=faces[0], white=faces[1])
    night.play(stage.pick_up([max(stage.dice[:3], key=lambda die: die.y)], 0.3))
    night.wait()
    if night.taken:
        night.expect(faces)
    else:
        assert night.why
    night.prompt()
    night.finish()


def a_die_lands_late(night):
    """It is part of the throw if it comes before the verdict. After that, the tray asks."""
    faces = [night.faces(3), night.faces(2)]
    night.prompt()
    night.toss(wait=night.chance.choice([0, 0.3]), red=faces[0][1:], white=faces[1])
    was_taken = bool(night.taken)
    if was_taken:
        night.prompt()
    night.toss(red=faces[0][:1])
    if was_taken:
        night.expect([faces[0][1:], faces[1]])
        assert night.tray.verdict.mended == faces
    elif night.taken:
        night.expect(faces)
    else:
        assert night.why
    night.prompt()
    night.finish()


SCENES = [
    a_die_is_cocked_with_few_beside_it,
    a_die_is_pushed_across_the_tray,
    a_hand_snatches_a_die_as_it_stops,
    a_die_lands_late,
]
