"""A step's record, compressed against the game's first and against one a little before it.

So the map and the cards are stored once, and a step holds little more than what has changed.
"""

import sqlite3
from typing import NamedTuple

import msgspec
import zstandard

from companion.saves import rows
from companion.saves.records import Record
from companion.saves.rows import Damaged, GameRow, StepRow

ANCHOR_EVERY = 16
"""Steps 16, 32 and so on are anchors. If one is lost from every copy, so are the next 15."""
COMPRESSION = 6


class Packer:
    """For one game's steps in rising order. It keeps those that later ones are packed against."""

    def __init__(self) -> None:
        self._first = b""
        self._anchors: dict[int, bytes] = {}

    @classmethod
    def ready_for(cls, db: sqlite3.Connection, game: GameRow, step: int) -> "Packer":
        """One that can begin at this step."""
        packer = cls()
        for earlier in sorted({0, step - step % ANCHOR_EVERY} - {step}):
            for row in rows.step_rows(db, game, earlier, earlier):
                packer.json_of(row)
        return packer

    def packed(self, record: Record, game: GameRow) -> StepRow:
        text = msgspec.json.encode(record)
        dictionary = self._dictionary(record.step)
        packer = zstandard.ZstdCompressor(COMPRESSION, dictionary, write_checksum=True)
        self._keep(record.step, text)
        return StepRow(
            rows.key_of(game.id, record.step),
            game.stamp,
            "" if record.step else game.game,
            record.round,
            record.throw_id,
            rows.as_text(record.given.dice) if record.throw_id else "",
            packer.compress(text),
        )

    def unpacked(self, row: StepRow) -> Record:
        return msgspec.json.decode(self.json_of(row), type=Record)

    def json_of(self, row: StepRow) -> bytes:
        try:
            text = zstandard.ZstdDecompressor(self._dictionary(row.step)).decompress(row.record)
        except zstandard.ZstdError as error:
            raise Damaged(f"step {row.step} cannot be unpacked") from error
        self._keep(row.step, text)
        return text

    def _keep(self, step: int, text: bytes) -> None:
        if step == 0:
            self._first = text
        elif step % ANCHOR_EVERY == 0:
            self._anchors = {step: text}

    def _dictionary(self, step: int) -> zstandard.ZstdCompressionDict | None:
        past_anchor = step % ANCHOR_EVERY
        known = self._first + (self._anchors.get(step - past_anchor, b"") if past_anchor else b"")
        if not (known and step):
            return None
        return zstandard.ZstdCompressionDict(known, dict_type=zstandard.DICT_TYPE_RAWCONTENT)


class Packers(NamedTuple):
    """An upgraded step is unpacked against old steps, and packed against upgraded ones."""

    old: Packer
    new: Packer
