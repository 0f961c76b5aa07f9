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


def a_hand_of_the_floor_s_colour_brings_dice(night):
    """It slides them in before its fingers, or leaves them behind as it goes."""
    stage, chance = night.stage, night.chance
    night.prompt(battle()[: chance.choice([1, 2])])
    skin, stage.skin = stage.skin, stage.felt
    spot = chance.uniform(0.3, 0.7) * stage.width, chance.uniform(0.6, 0.95) * stage.height
    x, y = stage.hand = stage.outside((spot[0] + chance.uniform(-3, 3) * stage.size, 0))
    ahead = chance.choice([0, 2.6, 2.95]) * stage.size
    for place, colour in enumerate(["red", "white"][: chance.choice([1, 2])]):
        at = x + (1.3 * place - 0.6) * stage.size, y - ahead
        stage.dice.append(DrawnDie(colour, *night.faces(1), *at, chance.uniform(0, 90)))
    spot, twist = (spot[0], spot[1] - (0 if ahead else 2 * stage.size)), chance.uniform(-5, 5)
    for _ in stage.reach(spot, chance.uniform(0.25, 0.8), stage.dice):
        for die in stage.dice:
            die.angle += twist
        night.show(stage.draw())
    night.play(stage.withdraw(chance.uniform(0.2, 0.5)))
    night.wait()
    night.check()
    assert not any(night.tray.status.dice), "part of a throw was taken"
    stage.skin = skin
    night.prompt()
    night.finish()


def a_die_is_cocked_with_few_beside_it(night):
    sides = night.chance.choice([1, 2])
    night.prompt(battle()[:sides])
    faces = [night.faces(1) for _ in range(sides)]
    night.toss(wait=0, **dict(zip(("red", "white"), faces, strict=False)))
    night.stage.dice[0].tilt = night.chance.uniform(33, 45)
    night.wait()
    night.check()
    assert night.why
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
    if night.taken:
        night.prompt()
    night.toss(red=faces[0][:1])
    if night.taken not in ([], [faces]):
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
    a_hand_of_the_floor_s_colour_brings_dice,
    a_hand_snatches_a_die_as_it_stops,
    a_die_lands_late,
]
