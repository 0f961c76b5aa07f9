from itertools import islice

import cv2
import pytest

from tests.photos import PHOTOS, labels, needs_photos, needs_throws
from tests.vision.clips import COPIES, blacked_out, clips, counted_again, score, under_a_book
from tests.vision.night import Night, film
from tests.vision.rolled_photos import without_dice
from tests.vision.scenes import a_die_spins_for_seconds, a_hand_passes, the_same_faces_twice
from vision.drawn import DrawnDie
from vision.photos import load_photo
from vision.reader import read_dice
from vision.video import VideoError, frames, throws


def faces_in(path):
    return [sorted(die.face for die in throw.reading.dice) for throw in throws(path)]


@pytest.mark.parametrize(
    ("scene", "name"),
    [
        (the_same_faces_twice, "café night.MP4"),
        (a_hand_passes, "hand.avi"),
        (a_die_spins_for_seconds, "spin.mkv"),
    ],
)
def test_a_compressed_video_gives_each_throw_once(scene, name, tmp_path):
    night = Night(1, is_filmed=True)
    scene(night)
    film(tmp_path / name, night.frames, night.stage.rate)
    assert faces_in(tmp_path / name) == [sorted(red + white) for red, white in night.due]


def test_a_clip_may_start_in_mid_air_and_end_as_the_dice_stop(tmp_path):
    night = Night(2, is_filmed=True)
    night.play(night.stage.tumble([("red", 6), ("white", 2), ("white", 3)], 0.8))
    film(tmp_path / "clip.avi", night.frames[-12:], night.stage.rate)
    assert faces_in(tmp_path / "clip.avi") == [[2, 3, 6]]


def test_a_clip_that_ends_with_a_die_in_the_air_gives_no_sure_throw(tmp_path):
    night = Night(2, is_filmed=True)
    night.stage.dice.append(die := DrawnDie("red", 4, 0, 120))
    night.play(vars(die).update(x=x, angle=x) for x in range(20, 200, 30))
    film(tmp_path / "clip.avi", night.frames, night.stage.rate)
    assert [throw.reading.sure for throw in throws(tmp_path / "clip.avi")] == [False]
    assert len(list(frames(tmp_path / "clip.avi"))) == len(night.frames)


def test_dice_that_only_lie_there_are_no_throw(tmp_path):
    night = Night(3, is_filmed=True)
    night.leave_dice()
    film(tmp_path / "still.avi", night.frames[-1:] * 10, 15)
    assert faces_in(tmp_path / "still.avi") == []


@needs_photos
def test_a_cut_to_a_real_photo_is_a_throw(tmp_path):
    """The same photo comes twice, with the bare table between: two throws."""
    shot = next(label for label in labels() if label["file"].endswith("20191209_100535.jpg"))
    photo = cv2.resize(load_photo(PHOTOS / shot["file"]), None, fx=0.5, fy=0.5)
    empty = without_dice(photo, read_dice(photo).dice)
    film(tmp_path / "cuts.avi", ([empty] * 5 + [photo] * 5) * 2, 15)
    assert faces_in(tmp_path / "cuts.avi") == [shot["faces"]] * 2


@needs_throws
@pytest.mark.parametrize("clip", clips(), ids=lambda clip: clip["file"])
def test_each_real_throw_is_read_within_half_a_second_and_nothing_else_is(clip):
    assert score(clip) == {"right": len(clip["throws"])}


@needs_throws
@pytest.mark.parametrize(
    ("file", "copy"),
    [("hand-held-quilt.mp4", "grey"), ("hand-returns-at-once.mp4", "every other frame")],
    ids=["dice of the floor's colour", "a hand's shadow comes first"],
)
def test_no_die_is_left_out_of_a_real_throw(file, copy):
    (clip,) = (clip for clip in clips() if clip["file"] == file)
    assert score(clip, COPIES[copy]) == {"right": 1}


@needs_throws
def test_dice_are_read_from_before_a_hand_that_shows_two_slow_frames_later():
    (clip,) = (clip for clip in clips() if clip["file"] == "hand-returns-at-once.mp4")
    assert score(clip, lambda frames: islice(frames, 2, 75, 3)) == {"right": 1}


@needs_throws
@pytest.mark.parametrize("hide", [blacked_out, under_a_book])
def test_real_dice_do_not_count_again_when_the_view_comes_back(hide):
    (clip,) = (clip for clip in clips() if clip["file"] == "hand-held-carpet.mp4")
    assert counted_again(clip, hide) == 0


@needs_throws
def test_a_throw_is_not_sure_if_one_more_die_came_well_before_it():
    (clip,) = (clip for clip in clips() if clip["file"] == "shaking-camera.mp4")
    assert score(clip, COPIES["grey"]).keys() in ({"right"}, {"wrong"})


@pytest.mark.parametrize("content", [b"", b"not a film", None])
def test_a_file_that_is_no_video_is_named_with_the_cure(content, tmp_path):
    if content is not None:
        (tmp_path / "night.mp4").write_bytes(content)
    with pytest.raises(VideoError, match=r"night\.mp4.*(Save it as MP4|Check the name)"):
        faces_in(tmp_path / "night.mp4")
