"""An I2C bus with an OLED controller on it, which obeys what the real luma drivers send."""

import collections
import errno
import threading
import time

import numpy as np
from PIL import Image

ARGUMENTS = {0x21: 2, 0x22: 2} | dict.fromkeys(
    (0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1
)


class Oled:
    """An SH1106 has 132 columns, of which the glass shows the middle 128, and never wraps."""

    def __init__(self, controller="ssd1306", address=0x3C):
        self.controller = controller
        self.address = address
        self.bus_error = None
        self.garble = 0
        """How many of the next transfers of pixels break off half-way."""
        self.flowing = threading.Event()
        """Cleared, the bus hangs."""
        self.flowing.set()
        self.open_buses = 0
        self.times_darkened = 0
        self.transfers = 0
        self.frames_at = collections.deque([0.0], maxlen=16)
        self.plug()

    def plug(self):
        self.plugged = True
        self.lit = self._pumped = self._is_mirrored = False
        self._memory = np.full((8, 132), 0x5A, np.uint8)
        self._page = self._column = 0

    def unplug(self):
        self.plugged = self.lit = False

    def glass(self):
        """What a person sees."""
        if not (self.lit and self._pumped):
            return Image.new("1", (128, 64))
        left = 2 if self.controller == "sh1106" else 0
        pages = self._memory[:, left : left + 128]
        pages = pages if self._is_mirrored else pages[:, ::-1]
        return Image.fromarray(np.unpackbits(pages, axis=0, bitorder="little").astype(bool))

    def open_bus(self, port):
        if self.bus_error or port != 1:
            raise OSError(self.bus_error or errno.ENOENT, "refused", f"/dev/i2c-{port}")
        self.open_buses += 1
        return self

    def close(self):
        self.open_buses -= 1

    def write_i2c_block_data(self, address, register, data):
        self._acknowledge(address)
        assert register == 0
        codes = iter(data)
        for code in codes:
            self._obey(code, [next(codes) for _ in range(ARGUMENTS.get(code, 0))])

    def i2c_rdwr(self, message):
        self.flowing.wait()
        self._acknowledge(message.addr)
        register, *pixels = bytes(message)
        assert register == 0x40
        if self.garble:
            self.garble -= 1
            self._store(pixels[: len(pixels) // 2])
            raise OSError(errno.ETIMEDOUT, "Connection timed out")
        self._store(pixels)
        self.transfers += 1
        self.frames_at.append(time.monotonic())

    def _acknowledge(self, address):
        if not self.plugged or address != self.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")

    def _obey(self, code, arguments):
        if code in (0xAE, 0xAF):
            self.lit = code == 0xAF
            self.times_darkened += not self.lit
        elif code in (0xA0, 0xA1):
            self._is_mirrored = code == 0xA1
        elif code == 0x8D:
            self._pumped = arguments == [0x14]
        elif code == 0x21 and self.controller == "ssd1306":
            self._column = arguments[0]
        elif code == 0x22 and self.controller == "ssd1306":
            self._page = arguments[0]
        elif code & 0xF8 == 0xB0:
            self._page = code & 7
        elif code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4

    def _store(self, pixels):
        width = 128 if self.controller == "ssd1306" else 132
        while pixels and self._column < width:
            run, pixels = pixels[: width - self._column], pixels[width - self._column :]
            self._memory[self._page, self._column : self._column + len(run)] = run
            self._column += len(run)
            if self._column == width and self.controller == "ssd1306":
                self._page, self._column = (self._page + 1) % 8, 0
