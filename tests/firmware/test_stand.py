"""The heights of the cardboard stand."""

from tests.service import ROOT
from tools.draw_stand import CAMERAS, Camera, webcam


def test_a_right_angled_view_needs_half_the_trays_width_above_the_dice():
    """Half of 220 mm, a die's 16 mm, and up to the next centimetre."""
    assert Camera("Square", 90, 90, 1024).height == 130


def test_a_webcams_diagonal_gives_the_sides_that_its_maker_states():
    c920 = webcam("C920", 78)

    assert (round(c920.across, 1), round(c920.down, 1)) == (70.4, 43.3)


def test_the_manual_has_each_height_and_every_die_is_large_enough_to_read():
    manual = (ROOT / "docs/hardware.md").read_text()

    for camera in CAMERAS:
        assert f"| {' | '.join(camera.row())} |" in manual
        assert camera.die_pixels >= 30
