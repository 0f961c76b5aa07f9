"""Draws docs/stand.pdf, the cardboard camera stand and button panel: python -m tools.draw_stand

Every length is in millimetres.
"""

import math
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

TRAY = 200
SEEN = 220
"""What the picture's short side covers at the top of a die: the tray, and a tenth to spare."""
DIE = 16
TRAY_FLOOR = 5
SPAN, WIDTH, FOOT = 240, 120, 60
"""Of the bridge. Its legs stand outside the picture's short side."""


class Camera(NamedTuple):
    name: str
    across: float
    down: float
    """The maker's fields of view, in degrees."""
    pixels: int
    """Across, at the default `camera.width`."""

    @property
    def height(self) -> int:
        """Of the lens above the tray's floor, rounded up to a centimetre."""
        return 10 * math.ceil((DIE + SEEN / 2 / _tan_of_half(self.down)) / 10)

    @property
    def leg(self) -> int:
        return self.height + TRAY_FLOOR

    @property
    def die_pixels(self) -> int:
        return round(self.pixels * DIE / (2 * (self.height - DIE) * _tan_of_half(self.across)))

    def row(self) -> list[str]:
        view = f"{self.across:.0f}° × {self.down:.0f}°"
        return [self.name, view, f"{self.height} mm", f"{self.leg} mm", f"{self.die_pixels} px"]


def _tan_of_half(degrees: float) -> float:
    return math.tan(math.radians(degrees / 2))


def webcam(name: str, diagonal: float) -> Camera:
    """Webcams' makers give the diagonal of a 16:9 picture."""
    unit = _tan_of_half(diagonal) / math.hypot(16, 9)
    across, down = (2 * math.degrees(math.atan(side * unit)) for side in (16, 9))
    return Camera(name, across, down, 1280)


CAMERAS = (
    Camera("Camera Module 3", 66, 41, 1024),
    Camera("Camera Module 3 Wide", 102, 67, 1024),
    Camera("Camera Module 2", 62.2, 48.8, 1024),
    webcam("Webcam, 78° diagonal (Logitech C920)", 78),
    webcam("Webcam, 55° diagonal (Logitech C270)", 55),
)
HEADINGS = ("Camera", "Field of view", "Lens height", "Each leg", "A die")
STEPS = (
    (
        f"Cut a strip like the one above, {WIDTH} mm wide, with its flutes running along it.",
        "It is not drawn to scale. Pieces may be joined with a 40 mm overlap and glue.",
    ),
    (
        "Stick page 2's top on its middle, cut the camera's holes, and score the four folds.",
        "Fold the legs down and the feet outwards, and glue two braces across each corner.",
    ),
    (
        "Screw the camera on top with its lens through the window. Tape a webcam underneath,",
        "and add its depth to each leg. The picture's long side runs out of the open sides.",
    ),
    (
        "Tape the Pi to a leg, and the feet to a board. Check the view on the Camera page.",
        f"For another tray, multiply the legs and the top by its width over {TRAY} mm.",
    ),
)

STYLE = """
@page { size: A4; margin: 12mm 12.5mm }
body { margin: 0; font-family: "DejaVu Sans", sans-serif }
svg { display: block; width: 185mm; height: 252mm; break-after: page }
svg:last-child { break-after: auto }
text { font-size: 3.3px }
.title { font-size: 5.5px; font-weight: bold }
.bold { font-weight: bold }
.middle { text-anchor: middle }
.cut, .fold, .guide, .card { fill: none; stroke: #000; stroke-width: 0.4 }
.fold { stroke-dasharray: 3 1.5 }
.guide { stroke: #666; stroke-width: 0.25; stroke-dasharray: 0.5 0.8 }
.card { stroke-width: 1.1; stroke-linejoin: round }
"""


def text(x: float, y: float, *lines: str, kind: str = "") -> str:
    return "".join(
        f'<text x="{x}" y="{y + 5 * number}" class="{kind}">{line}</text>'
        for number, line in enumerate(lines)
    )


def path(steps: str, kind: str = "cut") -> str:
    return f'<path d="{steps}" class="{kind}"/>'


def box(x: float, y: float, width: float, height: float, kind: str = "cut") -> str:
    """Around this centre."""
    return path(f"M{x - width / 2},{y - height / 2} h{width} v{height} h{-width} z", kind)


def hole(x: float, y: float, diameter: float) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{diameter / 2}" class="cut"/>'


def ruler(x: float, y: float) -> str:
    words = ("Print at 100%: this is 50 mm.", "Cut solid lines; fold dashed.")
    return path(f"M{x},{y - 2} v2 h50 v-2") + text(x, y + 5, *words)


def overview() -> Iterator[str]:
    yield text(0, 6, "Shambler's camera stand", kind="title")
    yield text(0, 13, f"A bridge of 3 mm corrugated card over a tray {TRAY} mm across.")
    for number, row in enumerate([HEADINGS, *(camera.row() for camera in CAMERAS)]):
        for x, cell in zip((0, 78, 108, 138, 162), row, strict=True):
            yield text(x, 24 + 6 * number, cell, kind="" if number else "bold")

    left, right, top, ground = 52, 124, 70, 164
    yield path(f"M{left - 18},{ground} h18 V{top} H{right} V{ground} h18", "card")
    yield path(f"M{left},{top + 15} l15,-15 M{right},{top + 15} l-15,-15")
    yield (
        path(f"M58,{ground - 7} v7 h60 v-7") + box(80, ground - 3, 5, 5) + box(92, ground - 3, 5, 5)
    )
    yield path(f"M55,{ground - 5} L88,{top} L121,{ground - 5}", "guide") + box(88, top - 2, 8, 3)
    yield path(f"M92,{top - 2} H{right + 2} V{ground - 40}", "guide")
    yield box(right + 3.5, ground - 27, 5, 26)
    yield text(88, top - 6, "Camera, looking down", kind="middle")
    yield text(88, ground + 6, "Tray", kind="middle") + text(left - 12, top + 10, "Brace")
    yield text(right + 4, top + 30, "Ribbon") + text(right + 8, ground - 26, "Pi")

    x = 2.0
    for name, length in ("Foot", 22), ("Leg", 48), ("Top", 40), ("Leg", 48), ("Foot", 22):
        size = {"Foot": f"{FOOT} mm", "Leg": "as listed above", "Top": f"{SPAN} mm"}[name]
        yield text(x + length / 2, 186, name, size, kind="middle")
        if x > 2:
            yield path(f"M{x},177 v20", "fold")
        x += length
    yield box(92, 187, 180, 20)
    for number, step in enumerate(STEPS):
        yield text(0, 205 + 10.5 * number, f"{number + 1}.") + text(6, 205 + 10.5 * number, *step)


def top_and_braces() -> Iterator[str]:
    x, y = 1 + WIDTH / 2, 10 + SPAN / 2
    yield text(0, 6, "The stand's top, and its four braces", kind="title")
    yield path(f"M1,10 v{SPAN} M{1 + WIDTH},10 v{SPAN}")
    yield path(f"M1,10 h{WIDTH} M1,{10 + SPAN} h{WIDTH}", "fold")
    yield text(x, 17, "A leg goes on from this fold", kind="middle")
    yield text(x, 5 + SPAN, "A leg goes on from this fold, with the Pi on it", kind="middle")
    # A camera module is 25 x 24, with holes 21 x 12.5 apart. Its lens is level with the lower two.
    yield box(x, y, 14, 14) + box(x, y - 2.5, 25, 24, "guide")
    yield from (hole(x + side * 10.5, y - up, 2.2) for side in (-1, 1) for up in (0, 12.5))
    yield text(x, y - 24, "Camera Module 2 or 3, face down", "on four M2 screws", kind="middle")
    yield path(f"M{x - 8},{y + 9.5} v92 M{x + 8},{y + 9.5} v92", "guide")
    yield text(x, y + 60, "Ribbon", kind="middle")
    for number in range(4):
        top = 10 + 56 * number
        yield path(f"M140,{top} h42 v9 l-42,42 h-9 v-42 h9 z")
        yield path(f"M182,{top + 9} h-42 v42", "fold")
        yield text(143, top + 18, "Brace") + text(143, top + 6, "Glue under the top")
    yield ruler(131, 238)


def panel() -> Iterator[str]:
    left, width, face, front, back = 17.5, 150, 70, 30, 50
    middle = left + width / 2
    base = round(math.sqrt(face**2 - (back - front) ** 2))
    yield text(0, 6, "The button panel", kind="title")
    y = 10
    for name, length in ("Rear", back), ("", face), ("Front", front), ("Base", base), ("Glue", 15):
        yield text(middle, y + length / 2 + 1, name, kind="middle")
        if y > 10:
            yield path(f"M{left},{y} h{width}", "fold")
        y += length
    yield box(middle, (10 + y) / 2, width, y - 10)
    yield text(middle, 20, "Fold it into a wedge. The wires leave by its open ends.", kind="middle")
    screen = 10 + back + 19
    yield box(middle, screen, 25, 14) + box(middle, screen, 33, 18, "guide")
    yield text(
        left + 4, screen - 4, "Tape the OLED behind.", "For a 1.3 inch one, cut", "on the dots."
    )
    yield hole(left + 125, screen - 2, 4) + text(left + 125, screen + 6, "Buzzer", kind="middle")
    for number, label in enumerate(("Back", "Previous", "Next", "OK")):
        x = middle + 34 * (number - 1.5)
        yield hole(x, screen + 27, 16) + text(x, screen + 43, label, kind="middle bold")
    yield ruler(left + 5, 10 + back + face + front + 45)


def main() -> None:
    from playwright.sync_api import sync_playwright

    pages = "".join(
        f'<svg viewBox="0 0 185 252">{"".join(page())}</svg>'
        for page in (overview, top_and_braces, panel)
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(f"<title>Shambler's stand and panel</title><style>{STYLE}</style>{pages}")
        page.pdf(path=Path(__file__).parents[1] / "docs/stand.pdf", prefer_css_page_size=True)


if __name__ == "__main__":
    main()
