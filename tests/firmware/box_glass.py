"""Reads an OLED picture as a person would: by finding the letters among its pixels."""

import re
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw, ImageFont

import firmware.box

FONTS = Path(firmware.box.__file__).with_name("fonts")
SMALL, LARGE = (
    ImageFont.truetype(FONTS / f"{name}.pcf.gz", size, layout_engine=ImageFont.Layout.BASIC)
    for name, size in (("6x10", 10), ("10x20", 20))
)


def find(picture, word, font=SMALL):
    """The top row of each place where the word stands whole, lit or dark. Lines share their
    first and last rows, so those are not compared."""
    stamp = Image.new("1", (round(font.getlength(word)), font.size))
    ImageDraw.Draw(stamp).text((0, 0), word, fill=1, font=font)
    shared = 1 if font is SMALL else 3
    letters = np.array(stamp)[shared:-shared, :-1]
    windows = sliding_window_view(np.array(picture), letters.shape)
    same = (windows == letters).sum(axis=(2, 3))
    return [int(y) - shared for y in np.nonzero((same == 0) | (same == letters.size))[0]]


def shows(picture, text, font=SMALL):
    return all(find(picture, word, font) for word in re.findall(r"[\w%-]+", text))
