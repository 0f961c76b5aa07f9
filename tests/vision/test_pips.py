import pytest

from tests.vision.laid import BLACK, BLUE, CORNERS, GREY, RED, WHITE, cloth, lay
from vision.reading.pips import SIDE, count_pips


def face_of(pips, body=WHITE, paint=BLACK, **more):
    middle = (SIDE - 1) / 2
    return lay(cloth(SIDE, SIDE), pips, middle, middle, SIDE, 0, body, paint, **more)


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("body", "paint"), [(WHITE, BLACK), (RED, WHITE), (BLUE, RED)])
def test_pips_of_any_colour_are_counted(face, body, paint):
    counted = count_pips(face_of(face, body, paint, pip=0.08))

    assert counted.face == face
    assert counted.body == pytest.approx(body[::-1], abs=8)
    assert counted.paint == pytest.approx(paint[::-1], abs=25)


@pytest.mark.parametrize(
    "spots",
    [[], CORNERS[:1], CORNERS[:3], [(-1, -1), (1, -1)], [*CORNERS, (1, 0)], [(0, 0), (1, 1)]],
)
def test_spots_in_no_pattern_of_a_die_make_no_face(spots):
    assert count_pips(face_of(spots, pip=0.08)).face is None


def test_white_glare_between_coloured_pips_is_no_pip():
    face = face_of(4, GREY, RED)
    face[14:18, 14:18] = WHITE

    assert count_pips(face).face == 4
