"""`shambler read`: the dice in photos and videos."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from vision import video
from vision.dice import Die, Reading
from vision.photos import PhotoError, load_photo
from vision.reader import read_dice, warm_up


@click.command("read")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print each line as JSON.")
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Read the dice in photos and videos.

    Prints a line for each photo, and for each throw in a video. A question mark follows a
    doubtful die. If a file cannot be read, the rest still are, and the exit status is 1.
    """
    warm_up()
    failed = False
    for file in files:
        name = click.format_filename(file)
        try:
            lines = 0
            for reading, timing in _readings(Path(file)):
                lines += 1
                if as_json:
                    dice = [_fields(die) for die in reading.dice]
                    _print_json({"file": name, "sure": reading.sure, **timing, "dice": dice})
                else:
                    moment = f" at {timing['seconds']:.1f} s" if "seconds" in timing else ""
                    click.echo(f"{name}{moment}: {_in_words(reading)}")
            if not lines:
                click.echo(f"{name}: no throw was seen", err=True)
        except (PhotoError, video.VideoError) as error:
            failed = True
            if as_json:
                _print_json({"file": name, "error": str(error)})
            else:
                click.echo(f"{name}: {error}", err=True)
    if failed:
        raise SystemExit(1)


def _readings(path: Path) -> Iterator[tuple[Reading, dict[str, float]]]:
    if video.is_video(path):
        for throw in video.throws(path):
            yield throw.reading, {"ms": round(throw.ms, 2), "seconds": round(throw.seconds, 2)}
    else:
        photo = load_photo(path)
        start = time.perf_counter()
        reading = read_dice(photo)
        yield reading, {"ms": round((time.perf_counter() - start) * 1000, 2)}


def _fields(die: Die) -> dict[str, Any]:
    place = {"x": round(die.x), "y": round(die.y), "size": round(die.size)}
    return {"face": die.face, "colour": die.colour, "sure": die.sure, **place} | (
        {"symbol": True} if die.is_symbol else {}
    )


def _print_json(line: dict[str, Any]) -> None:
    click.echo(json.dumps(line))


def _in_words(reading: Reading) -> str:
    by_colour: dict[str, list[str]] = {}
    for die in sorted(reading.dice, key=lambda die: (die.colour, -die.face)):
        face = "" if die.is_symbol else die.face
        by_colour.setdefault(die.colour, []).append(f"{face}{'' if die.sure else '?'}")
    words = ", ".join(" ".join([colour, *faces]) for colour, faces in by_colour.items())
    if any(die.is_symbol for die in reading.dice):
        return f"{words} (not sure: Shambler reads pips, not numerals or logos)"
    return (words or "no dice") + ("" if reading.sure else " (not sure)")
