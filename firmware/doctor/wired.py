"""Checks of what is wired to the Pi, through the same drivers that a game uses."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

from companion.kit.language import say
from firmware.camera.sources import Album, DrawnTray, Source
from firmware.camera.texts import advice_text
from firmware.doctor.findings import Finding, Verdict, judged
from firmware.drivers.hardware import Hardware
from firmware.parts import PartFault
from firmware.settings import PanelSettings, Settings
from vision.advice import advice
from vision.drawn import DrawnDie, Stage
from vision.reader import read_dice

BUSES = Path("/sys/bus/i2c/devices")
FAST_BUS = 400_000


def check_hardware(hardware: Hardware, settings: Settings) -> Iterator[Finding]:
    if not hardware.real:
        stand_in = say(
            "This is not a Raspberry Pi. `shambler run` shows buttons and OLED on a page."
        )
        yield Finding("box", Verdict.NOTE, stand_in)
        return
    pins = ", ".join(str(pin) for pin in hardware.buttons.wiring.values())
    yield judged(
        "buttons",
        hardware.buttons.fault,
        say("GPIO {pins} can be read, and none is stuck.", pins=pins),
    )
    if settings.buzzer.kind != "none":
        yield judged(
            "buzzer", hardware.buzzer.fault, say("GPIO {pin} is free.", pin=settings.buzzer.pin)
        )
    if not hardware.panel.real:
        yield Finding("panel", Verdict.NOTE, say("The settings say that there is none."))
    elif hardware.panel.flush(timeout=5):
        yield Finding(
            "panel",
            Verdict.OK,
            say("It answers at {address}.", address=f"0x{settings.panel.address:02X}"),
        )
        yield from _check_bus_speed(settings.panel)
    else:
        yield judged("panel", hardware.panel.fault or say("Its bus hangs. Check SDA and SCL."), "")


def _check_bus_speed(panel: PanelSettings) -> Iterator[Finding]:
    clock = BUSES / f"i2c-{panel.bus}" / "of_node" / "clock-frequency"
    if clock.exists() and (hertz := int.from_bytes(clock.read_bytes())) < FAST_BUS:
        words = say(
            "Its bus is slow, at {speed} kHz. Run the installer, and reboot.", speed=hertz // 1000
        )
        yield Finding("panel", Verdict.NOTE, words)


def check_camera(source: Source | None) -> Iterator[Finding]:
    try:
        if source is None:
            yield Finding("camera", Verdict.NOTE, "None is wanted. Throws are entered by hand.")
        elif isinstance(source, DrawnTray):
            yield Finding("camera", Verdict.NOTE, "A drawn tray stands in. Try: --camera usb:0")
        elif isinstance(source, Album):
            yield Finding("camera", Verdict.OK, f"Photos, from {source.next_photo()}.")
        else:
            _, frame = source.read()
            yield Finding(
                "camera", Verdict.OK, f"{source.name}, {frame.shape[1]}x{frame.shape[0]}."
            )
            for each in advice(frame, read_dice(frame).dice):
                yield Finding("camera", Verdict.NOTE, advice_text(each))
    except PartFault as fault:
        yield Finding("camera", Verdict.MEND, str(fault))


def check_reader() -> Finding:
    stage = Stage(random.Random(0))
    stage.dice = [
        DrawnDie("white", face, 160 + face % 3 * 160, 160 + face // 4 * 160, 20)
        for face in range(1, 7)
    ]
    frame = stage.draw()
    read_dice(frame)  # the first reading also loads the reader
    started = time.perf_counter()
    faces = sorted(die.face for die in read_dice(frame).dice)
    took = say(
        "It reads six drawn dice in {time} ms.", time=round(1000 * (time.perf_counter() - started))
    )
    fault = say("It reads a drawn 1 to 6 as {faces}. Install Shambler again.", faces=faces)
    return judged("reader", None if faces == [1, 2, 3, 4, 5, 6] else fault, took)
