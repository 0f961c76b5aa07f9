"""An owner who traces the printed practice map from a photo, with a finger that is a little out."""

import io
import random

import numpy as np
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from companion.pvz_town.maps.file import practice_text, read_map
from companion.pvz_town.maps.sheet import HEIGHT, WIDTH

PRACTICE = read_map(practice_text())
PHOTO_SIZE = 1600, 1200
CORNERS = (150, 130), (1470, 170), (1560, 1090), (60, 1060)
"""Where the map's corners lie in the photo: it was taken from the table's edge."""
FINGER_PX = 4


def _projection(sources, targets):
    rows = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return np.linalg.solve(rows, np.ravel(targets))


def _corners(width, height):
    return (0, 0), (width, 0), (width, height), (0, height)


def photo_of(page):
    """`page` shows /town/practice."""
    printed = Image.open(io.BytesIO(page.locator(".sketch").screenshot())).convert("RGB")
    back = _projection(CORNERS, _corners(*printed.size))
    photo = printed.transform(
        PHOTO_SIZE,
        Image.Transform.PERSPECTIVE,
        back,
        Image.Resampling.BILINEAR,
        fillcolor="#6b4a2b",
    )
    file = io.BytesIO()
    photo.filter(ImageFilter.GaussianBlur(1)).save(file, "JPEG")
    return file.getvalue()


class Owner:
    """Counts every tap but those that give names."""

    def __init__(self, page, seed=1, look=lambda step: None):
        self.page, self.look = page, look
        self.rng, self.taps, self.tapped = random.Random(seed), 0, {}

    def press(self, name):
        self.taps += 1
        self.page.get_by_role("button", name=name, exact=True).click()

    def tap(self, x, y):
        """At these shares of the photo's width and height."""
        self.taps += 1
        box = self.page.locator(".tracing image").bounding_box()
        out = (self.rng.uniform(-FINGER_PX, FINGER_PX) for _ in "xy")
        shares = [x + next(out) / box["width"], y + next(out) / box["height"]]
        self.page.mouse.click(
            box["x"] + shares[0] * box["width"],
            box["y"] + shares[1] * box["height"],
        )
        return shares

    def begin(self, step):
        if step != "Places":
            self.press(f"Next: {step}")
        expect(self.page.get_by_role("region", name=step)).to_be_visible()
        self.page.wait_for_function(
            "document.querySelector('.tracing image').getBoundingClientRect().width < 361"
        )

    def trace(self, photo):
        self.taps += 3  # The button, the camera's shutter, and "Use photo".
        file = {"name": "IMG_1.JPG", "mimeType": "image/jpeg", "buffer": photo}
        self.page.get_by_label("Take or pick a photo").set_input_files(file)
        self._places()
        self._names()
        self._borders()
        for step, has in ("Fog", lambda each: each.fog), ("Sites", lambda each: each.site):
            self.begin(step)
            for each in filter(has, PRACTICE.territory):
                self.tap(*self.tapped[each.name])
            self.look(step)
        self.begin("Check")
        self.look("Check")
        self.press("Remove all 20 unused names")
        self.press("Use this map")
        expect(self.page.get_by_role("status")).to_have_text("New games use this map.")

    def _places(self):
        self.begin("Places")
        a, b, c, d, e, f, g, h = _projection(_corners(WIDTH, HEIGHT), CORNERS)
        for region in PRACTICE.region:
            for each in PRACTICE.territory:
                if each.region == region.name:
                    x, y = each.at
                    seen = np.array([a * x + b * y + c, d * x + e * y + f]) / (g * x + h * y + 1)
                    self.tapped[each.name] = self.tap(*seen / PHOTO_SIZE)
            self.press(f"+{region.bonus}")
        self.look("Places")

    def _names(self):
        self.press("Next: Names")
        self.page.get_by_label("Name of this place").focus()
        for number, name in enumerate(self.tapped):
            if number == 7:
                self.look("Names")
            self.page.keyboard.insert_text(name)
            self.page.keyboard.press("Enter")

    def _borders(self):
        self.begin("Borders")
        expect(self.page.locator(".tracing .border:not(.struck)").first).to_be_attached()
        expect(self.page.get_by_role("status")).to_have_text("Step 3 of 6: 30 of 30 placed")
        self.look("Proposed")
        draft = self.page.evaluate("fetch('/api/town/draft').then((reply) => reply.json())")
        proposed = {each["name"]: each["borders"] for each in draft["sheet"]["territory"]}
        for each in PRACTICE.territory:
            for other in sorted({*each.borders} ^ {*proposed[each.name]}):
                ends = self.tapped[each.name], self.tapped[other]
                if each.name < other:
                    for point in ends if other in each.borders else [np.mean(ends, axis=0)]:
                        self.tap(*point)
        self.look("Borders")
