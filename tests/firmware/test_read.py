import json
import random

import cv2
import pytest
from click.testing import CliRunner

from firmware.cli import main
from tests.vision.laid import battle, cloth, lay
from vision.drawn import Stage


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dés.png").write_bytes(cv2.imencode(".png", battle())[1])
    (tmp_path / "notes.jpg").write_text("no photo")
    (tmp_path / "notes.mp4").write_text("no video")


def read(*arguments):
    return CliRunner().invoke(main, ["read", *arguments], catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_photo_gives_one_line_of_json():
    result = read("./dés.png", "--json")

    (line,) = lines(result)
    assert (result.exit_code, line["file"], line["sure"]) == (0, "./dés.png", True)
    assert line["ms"] > 0
    assert [die["face"] for die in line["dice"]] == [6, 4, 1, 5, 2]
    assert [die["colour"] for die in line["dice"]] == ["red"] * 3 + ["white"] * 2


def test_people_get_words():
    cv2.imwrite("bare.png", cloth())
    cv2.imwrite("edge.png", lay(cloth(), 1, 17, 200, angle=0))

    assert read("dés.png", "bare.png", "edge.png").stdout.splitlines() == [
        "dés.png: red 6 4 1, white 5 2",
        "bare.png: no dice",
        "edge.png: white 1? (not sure)",
    ]


@pytest.mark.parametrize("bad", ["notes.jpg", "notes.mp4", "missing.jpg", "."])
def test_a_bad_file_is_named_and_the_rest_are_still_read(bad):
    result = read(bad, "dés.png", "--json")

    refused, good = lines(result)
    assert result.exit_code == 1
    assert (sorted(refused), refused["file"]) == (["error", "file"], bad)
    assert len(good["dice"]) == 5


def test_a_video_gives_a_line_for_each_throw():
    stage = Stage(random.Random(1), 480)
    video = cv2.VideoWriter("night.avi", cv2.VideoWriter.fourcc(*"MJPG"), 15, (480, 360))

    def film(move):
        for _ in move:
            video.write(stage.draw())

    for throw in [("red", 6), ("white", 2)], [("red", 3)]:
        film(stage.steps(0.8))
        film(stage.tumble(throw, 0.6))
        film(stage.steps(0.8))
        film(stage.pick_up(list(stage.dice)))
    video.release()

    throws = lines(read("night.avi", "--json"))

    assert [sorted(die["face"] for die in throw["dice"]) for throw in throws] == [[2, 6], [3]]
    assert throws[0]["seconds"] < throws[1]["seconds"]
