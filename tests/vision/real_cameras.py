"""What real cameras do to a game night: they shake, pan, hunt, stutter and see the board too."""

import math

import cv2
import numpy as np

from tests.vision.night import battle
from vision.drawn import DrawnDie
from vision.reasons import Reason, Why

PLASTICS = [(40, 40, 200), (200, 120, 30), (40, 200, 230), (235, 235, 235), (30, 30, 30)]


def weave(night):
    """A cloth with a pattern, which any tremble of the camera sets moving."""
    stage, grain = night.stage, np.random.default_rng(night.chance.getrandbits(32))
    pattern = grain.normal(1, 0.16, (stage.height // 5, stage.width // 5, 1)).repeat(3, 2)
    pattern = cv2.resize(pattern, (stage.width, stage.height), interpolation=cv2.INTER_CUBIC)
    stage.floor = (stage.floor * pattern).clip(0, 255).astype(np.uint8)
    begin_again(night)


def begin_again(night):
    night.tray.lose_sight()
    night.wait(0.3)


def wobble(night, reach, cycles):
    """A smooth, uneven movement of about this reach, at about so many cycles a second."""
    waves = [(night.chance.uniform(0.5, 1.5) * cycles, night.chance.uniform(0, 7)) for _ in "abc"]
    return lambda at: sum(reach / 2 * math.sin(2 * math.pi * f * at + start) for f, start in waves)


def a_night_goes_by(night):
    night.leave_dice()
    night.wait(0.4)
    night.finish()


def the_stand_shakes(night):
    weave(night)
    ways = wobble(night, 1.2, 5), wobble(night, 1.2, 5), wobble(night, 0.15, 5)
    night.sway = lambda at: [way(at) for way in ways]
    a_night_goes_by(night)


def a_hand_held_camera_pans(night):
    if night.chance.random() < 0.7:
        weave(night)
    ways = wobble(night, 9, 0.25), wobble(night, 7, 0.25), wobble(night, 1.2, 0.3)
    tremor = wobble(night, 0.6, 4)
    night.sway = lambda at: [ways[0](at) + tremor(at), ways[1](at) - tremor(at + 9), ways[2](at)]
    begin_again(night)
    a_night_goes_by(night)


def the_exposure_hunts(night):
    """It follows the picture's brightness late and overshoots, and the white balance wanders."""
    hunt, tint = wobble(night, 0.25, 0.7), wobble(night, 0.06, 0.5)
    aim, gain = night.stage.floor.mean() * night.chance.uniform(0.6, 1.3), [1.0]

    def exposed(picture):
        gain[0] *= (aim / (picture.mean() * gain[0])) ** 0.3
        colours = np.exp(hunt(night.seconds) + tint(night.seconds) * np.array([-1, 0, 1]))
        return cv2.transform(picture, np.diag(gain[0] * colours))

    night.exposure = exposed
    a_night_goes_by(night)


def frames_are_dropped(night):
    night.leave_dice()
    night.dropped = 0.35
    night.clear()
    faces = night.any_throw()
    night.toss(wait=0.15, red=faces[0], white=faces[1])
    night.dropped = 0
    night.wait()
    night.expect(faces)


def the_video_is_compressed_hard(night):
    weave(night)
    night.quality = night.chance.randint(25, 50)
    a_night_goes_by(night)


def a_hand_comes_straight_back(night):
    """It waves about beside the dice from the moment that they stop, and never rests."""
    stage, faces = night.stage, night.any_throw()
    spots = iter([(0.85, 0.2), (0.85, 0.5), (0.85, 0.8), (0.68, 0.3), (0.68, 0.65)])
    stage.free_spot = lambda taken: tuple(np.multiply(next(spots), (stage.width, stage.height)))
    night.prompt()
    night.toss(wait=0, red=faces[0], white=faces[1])
    stopped_at = night.seconds
    for wave in range(5):
        for _ in stage.reach((0.12 * stage.width + 12 * (-1) ** wave, 0.6 * stage.height), 0.1):
            night.stopped_at = stopped_at
            night.wait(0)
    night.expect(faces)


def draw_piece(picture, x, y, size, colour, has_dot):
    """A counter with a hub, or a pawn from above: either looks much like a one."""
    dark = [level * 0.45 for level in colour]
    cv2.circle(
        picture, (round(x + 2), round(y + 2)), round(size / 2), (25, 25, 25), -1, cv2.LINE_AA
    )
    cv2.circle(picture, (round(x), round(y)), round(size / 2), colour, -1, cv2.LINE_AA)
    hub = (245, 245, 245) if has_dot and sum(colour) < 500 else dark
    cv2.circle(picture, (round(x), round(y)), round(size / 7), hub, -1, cv2.LINE_AA)


def pieces_are_moved_beside_the_tray(night):
    """The left of the picture is a board with printed circles, and a hand moves its pieces."""
    stage, chance = night.stage, night.chance
    board = stage.floor.copy()
    board[:, : round(3.4 * stage.size)] = (170, 205, 220)
    places = [(x * stage.size, y * stage.size) for x in (1, 2.4) for y in (1, 2.4, 3.8, 5.2)]
    for x, y in places:
        cv2.circle(board, (round(x), round(y)), round(0.55 * stage.size), (40, 40, 40), 1, 16)
    chance.shuffle(places)
    pieces = {places.pop(): (chance.choice(PLASTICS), chance.random() < 0.5) for _ in range(4)}

    def set_out():
        stage.floor = board.copy()
        for place, look in pieces.items():
            draw_piece(stage.floor, *place, stage.size, *look)

    set_out()
    begin_again(night)
    night.prompt()
    for place in chance.sample(list(pieces), 2):
        night.play(stage.reach(place, 0.25))
        look = pieces.pop(place)
        set_out()
        night.play(stage.reach(to := places.pop(), 0.15))
        pieces[to] = look
        set_out()
        night.play(stage.withdraw(0.25))
        night.wait()
        night.check()
        assert not any(night.tray.status.dice), "part of a throw was taken"
    spots = iter([(5, 1.5), (7, 1.8), (8.6, 3.4), (6, 4), (7.6, 5.8)])
    stage.free_spot = lambda taken: tuple(np.multiply(next(spots), stage.size))
    night.throw()


def a_throw_knocks_a_die_far_away(night):
    """It ends as far from its spot as the thrown die does, so the tray must ask."""
    stage, size = night.stage, night.stage.size
    stage.dice.append(old := DrawnDie("red", 6, 4 * size, 3.7 * size))
    night.wait()
    night.prompt(battle()[:1])
    faces = night.chance.sample(range(1, 7), 2)

    def collide():
        stage.dice.append(new := DrawnDie("red", faces[0], -size, old.y))
        for done in stage.steps(0.2):
            new.x, new.angle = (4 * done - 1) * size, 200 * done
            yield
        for done in stage.steps(0.35):
            old.x, old.y, old.angle = (4 + 3 * done) * size, (3.7 + 2.3 * done) * size, 190 * done
            new.x, new.y, new.angle = (3 + 4.5 * done) * size, (3.7 - 2.3 * done) * size, 160 * done
            old.face = faces[1]
            yield

    night.play(collide())
    night.wait()
    night.check()
    assert night.tray.status.reason == Reason(Why.KNOCKED, numbers=(faces[0],))
    night.note(night.tray.use_lying(again=False))
    night.expect([[faces[0]]])


def the_first_frame_has_a_hand_in_it(night):
    """So the hand is taken for part of the floor, and the dice land where it was."""
    stage, faces = night.stage, night.any_throw()
    stage.hand = (stage.width / 2, stage.height / 2)
    night.tray.lose_sight()
    night.wait(0)
    night.prompt()
    night.play(stage.withdraw(0.2))
    night.throw(faces)


SCENES = [
    the_stand_shakes,
    a_hand_held_camera_pans,
    the_exposure_hunts,
    frames_are_dropped,
    the_video_is_compressed_hard,
    a_hand_comes_straight_back,
    pieces_are_moved_beside_the_tray,
    a_throw_knocks_a_die_far_away,
    the_first_frame_has_a_hand_in_it,
]
