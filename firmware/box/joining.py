"""How phones join: the address, the QR code and the table code."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from companion.kit.language import say
from firmware.box.layout import (
    BIG_LINES,
    LINES,
    QR_COLUMNS,
    Big,
    Line,
    Sheet,
    paragraphs,
    turning,
)
from firmware.box.screens import Leave, Outcome, Screen

LONGEST_QR = 154
"""Bytes in the largest code that is worth drawing: version 7, at a pixel to a module."""


@dataclass(frozen=True)
class Address:
    code: str
    url: str | None = None
    """None while there is no network."""
    wifi: tuple[str, str] | None = None
    """The name and password of the box's own network, while it serves one."""

    def joining(self, path: str = "/") -> str:
        """The address that opens this page with the code already given."""
        return f"{self.url}{path}?code={quote(self.code, safe='')}"


class Joining(Screen):
    """It follows the address as that changes."""

    def __init__(self, address: Callable[[], Address]) -> None:
        self._address = address
        self._page = 0

    def _sheets(self) -> list[Sheet]:
        address = self._address()
        return [*(_wifi(*address.wifi) if address.wifi else ()), *_join(address)]

    def sheet(self) -> Sheet:
        sheets = self._sheets()
        return sheets[self._page % len(sheets)]

    def move(self, steps: int) -> None:
        self._page = (self._page + steps) % len(self._sheets())

    def ok(self) -> Outcome:
        self._page += 1
        return Leave.CLOSE if self._page >= len(self._sheets()) else None


def _join(address: Address) -> list[Sheet]:
    """All on one page, unless the address or the code is too long to stand beside the QR code."""
    code = say("Table code: {code}", code=address.code)
    if address.url is None:
        return [
            Sheet(
                say("No network"), turning(), paragraphs(say("The buttons work without one."), code)
            )
        ]
    host = address.url.removeprefix("http://")
    lines = _beside(host)
    if len(lines) <= LINES - BIG_LINES and len(address.code) * 10 <= QR_COLUMNS * 6:
        return [Sheet(say("Table code"), "", lines, Big(address.code), qr=address.joining())]
    return [
        *_scan(say("Phones"), address.joining()),
        Sheet(say("Phones"), turning(), paragraphs(host, code)),
    ]


def _wifi(name: str, password: str) -> list[Sheet]:
    fields = [re.sub(r'([\\;,:"])', r"\\\1", field) for field in (name, password)]
    words = paragraphs(
        say("Name: {name}", name=name),
        say("Password: {password}", password=password),
        say("Turn mobile data off."),
    )
    return [
        *_scan(say("Wi-Fi"), "WIFI:T:WPA;S:{};P:{};;".format(*fields)),
        Sheet(say("Wi-Fi"), turning(), words),
    ]


def _scan(title: str, qr: str) -> list[Sheet]:
    lines = paragraphs(*textwrap.wrap(say("Scan to join, or press OK to read it"), QR_COLUMNS))
    return [Sheet(title, "", lines, qr=qr)] if len(qr.encode()) <= LONGEST_QR else []


def _beside(host: str) -> tuple[Line, ...]:
    """Broken only after a dot or before the port."""
    lines = [""]
    for part in re.findall(rf":?[^.:]{{0,{QR_COLUMNS - 2}}}\.?", host):
        if len(lines[-1] + part) > QR_COLUMNS:
            lines.append("")
        lines[-1] += part
    return paragraphs(*lines)
