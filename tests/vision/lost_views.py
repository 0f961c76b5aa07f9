"""The camera loses the tray for a moment. What lies there when it returns is no throw."""

import cv2
import numpy as np

from vision.drawn import DrawnDie

COVERS = [(235, 238, 240), (30, 30, 34), (40, 60, 170), (150, 156, 160), (60, 100, 50)]


def dice_lie_there(night):
    """They were counted, or were never thrown."""
    if night.chance.random() < 0.7:
        night.prompt()
        night.throw()
        night.prompt()
    else:
        night.leave_dice()


def nothing_is_taken(night):
    night.wait(0.5)
    assert not (night.taken and night.tray.has_new_dice), "counted dice are offered"
    night.finish()


def the_frames_go_black(night):
    """The picture comes back at once, or as the exposure finds itself."""
    dice_lie_there(night)
    back_at = night.seconds + night.chance.choice([0.07, 0.15, 0.5, 1.3])
    fade = night.chance.choice([0.001, 0.4])
    night.light = lambda at: np.full((1, 1, 3), np.clip((at - back_at) / fade, 0, 1))
    night.wait(back_at + fade - night.seconds)
    nothing_is_taken(night)


def covering(night, while_covered=lambda: None, colour=None):
    """A book, plain or printed, slides over some or all of the tray. It may rest there."""
    chance, stage = night.chance, night.stage
    colour = colour or chance.choice([*COVERS, stage.felt])
    book = np.full((stage.height, stage.width, 3), colour, np.uint8)
    for line in range(chance.choice([0, 9])):
        cv2.putText(book, "The horde moves first", (9, 26 * line), 0, 0.8, (90, 90, 90), 2)
    reach, seconds = chance.choice([0.6, 1, 1]), chance.choice([0.1, 0.25, 0.5])
    goes_on = reach == 1 and chance.random() < 0.5

    def show(start, end):
        picture, columns = (
            stage.draw(),
            np.s_[round(start * stage.width) : round(end * stage.width)],
        )
        picture[:, columns] = book[:, columns]
        night.show(picture)

    for done in stage.steps(seconds):
        show(0, reach * done)
    if reach == 1:
        while_covered()
    for _ in stage.steps(chance.choice([0, 0.4, 1.4])):
        show(0, reach)
    for done in stage.steps(seconds):
        show(done, 1) if goes_on else show(0, reach * (1 - done))


def a_rulebook_passes_over(night):
    dice_lie_there(night)
    covering(night)
    nothing_is_taken(night)


def a_book_of_the_floor_s_colour_passes_over(night):
    dice_lie_there(night)
    covering(night, colour=night.stage.felt)
    nothing_is_taken(night)


def put_down(night):
    for colour in ("red", "white"):
        night.stage.dice.append(DrawnDie(colour, *night.faces(1), *night.stage.free_spot(), 20))


def dice_are_put_down_unseen(night):
    """In the dark, or while no frames come."""
    night.prompt()
    if night.chance.random() < 0.5:
        night.light = lambda at: np.zeros((1, 1, 3))
        night.wait(0.5)
        night.light = lambda at: None
    else:
        night.seconds += 1.5
    put_down(night)
    night.finish()


def the_camera_is_knocked_while_it_is_covered(night):
    dice_lie_there(night)
    chance = night.chance
    pose = chance.uniform(-12, 12), chance.uniform(-12, 12), chance.uniform(-3, 3)
    covering(night, lambda: setattr(night, "sway", lambda at: pose))
    night.finish()


SCENES = [
    the_frames_go_black,
    a_rulebook_passes_over,
    a_book_of_the_floor_s_colour_passes_over,
    dice_are_put_down_unseen,
    the_camera_is_knocked_while_it_is_covered,
]
