"""What only a person can check: that each button is the right one, and what the box shows."""

import queue
import time
from collections.abc import Iterator

import click
from PIL import Image, ImageDraw

from firmware.camera.texts import advice_text
from firmware.doctor.findings import Finding, Verdict, judged
from firmware.drivers.buttons import FINGERS, LABELS
from firmware.drivers.buzzer import Sound
from firmware.drivers.hardware import Hardware
from firmware.drivers.panel import SIZE
from firmware.parts import Camera, PartFault, Press
from firmware.settings import Settings
from vision.advice import advice
from vision.dice import Die, Frame
from vision.watch import Watcher

PATIENCE = 20.0
"""Seconds to wait for a press or a throw."""


def walk_buttons(hardware: Hardware, presses: queue.SimpleQueue[Press]) -> Iterator[Finding]:
    wiring = hardware.buttons.wiring
    for button, label in LABELS.items():
        while not presses.empty():
            presses.get()
        click.echo(f"Tap the {label} button.")
        try:
            heard = presses.get(timeout=PATIENCE)
        except queue.Empty:
            fault = f"{label} was not heard. Check its wires to GPIO {wiring[button]} and ground."
        else:
            pin = wiring[FINGERS[heard][0]]
            crossed = f"{label} is on GPIO {pin}. Move its wire, or set buttons.{button.value}."
            fault = "" if pin == wiring[button] else crossed
        yield judged("buttons", fault, f"{label} works.")


def walk_panel(hardware: Hardware, settings: Settings) -> Finding:
    hardware.panel.show(frame_card())
    if not hardware.panel.flush():
        return judged("panel", hardware.panel.fault or "Its bus hangs. Check SDA and SCL.", "")
    if not click.confirm("Does the OLED show a whole frame, with all four sides?", default=True):
        other = "sh1106" if settings.panel.controller == "ssd1306" else "ssd1306"
        return judged("panel", f'Set panel.controller = "{other}", and try again.', "")
    if not click.confirm("Does the arrow point up?", default=True):
        flipped = str(not settings.panel.upside_down).lower()
        return judged("panel", f"Set panel.upside_down = {flipped}.", "")
    return Finding("panel", Verdict.OK, "The picture is whole and upright.")


def frame_card() -> Image.Image:
    """The wrong controller shifts the picture by two columns, and so loses a side of the frame."""
    card = Image.new("1", SIZE)
    pen = ImageDraw.Draw(card)
    pen.rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), outline=1)
    pen.polygon([(64, 10), (84, 32), (70, 32), (70, 54), (58, 54), (58, 32), (44, 32)], fill=1)
    return card


def walk_buzzer(hardware: Hardware, settings: Settings) -> Finding:
    hardware.buzzer.play(Sound.DOUBT)
    other = "passive" if settings.buzzer.kind == "active" else "active"
    fault = f'Check its + leg on GPIO {settings.buzzer.pin}, or set buzzer.kind = "{other}".'
    heard = click.confirm("Did the buzzer beep twice?", default=True)
    return judged("buzzer", None if heard else fault, "It sounds.")


def walk_throw(camera: Camera) -> Finding:
    try:
        frame, dice = _await_throw(camera)
    except PartFault as fault:
        return Finding("throw", Verdict.MEND, str(fault))
    faces = ", ".join(f"{die.colour} {die.face}" if die.sure else "one in doubt" for die in dice)
    if dice and all(die.sure for die in dice) and click.confirm(f"Is it {faces}?", default=True):
        return Finding("throw", Verdict.OK, f"Read {faces}.")
    cures = [*map(advice_text, advice(frame, dice))] or [
        "Run Shambler, and aim the camera from its /camera page."
    ]
    seen = f"Read {faces}." if dice else "No throw was seen."
    return Finding("throw", Verdict.MEND, " ".join([seen, *cures]))


def _await_throw(camera: Camera) -> tuple[Frame, tuple[Die, ...]]:
    watcher = Watcher()
    seconds, frame = camera.read()
    watcher.see(seconds, frame)
    click.echo("Throw a few dice into the tray.")
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        seconds, frame = camera.read()
        if (change := watcher.see(seconds, frame)) and change.thrown:
            return frame, tuple(sorted(change.thrown, key=lambda die: (die.colour, -die.face)))
    return frame, ()
