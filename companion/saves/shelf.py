"""The files that the owner enters once and keeps: boards, maps and cards."""

from collections.abc import Iterable
from pathlib import Path

from companion.kit.contract import OwnerFile
from companion.kit.errors import NotFound, NotSaved, Refused
from companion.kit.language import listed, say
from companion.kit.words import quoted
from companion.saves.writing import write_whole

__all__ = ["Shelf", "text_of"]

LARGEST_FILE = 200_000


class Shelf:
    def __init__(self, folder: Path, files: Iterable[OwnerFile]) -> None:
        self.folder = folder
        self.files = {file.name: file for file in files}

    def file(self, name: str) -> OwnerFile:
        if name not in self.files:
            fields = {"name": quoted(name), "names": listed(self.files)}
            raise NotFound(say("No game uses {name}. They use {names}.", **fields))
        return self.files[name]

    def read(self, name: str) -> str | None:
        path = self.folder / self.file(name).name
        try:
            with path.open("rb") as file:
                return text_of(name, file.read(LARGEST_FILE + 1))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise NotSaved(
                say(
                    "{name} cannot be read: {detail}. Upload it again, or check the SD card.",
                    name=name,
                    detail=error.strerror,
                )
            ) from error

    def has(self, name: str) -> bool:
        return (self.folder / name).is_file()

    def texts(self, files: Iterable[OwnerFile]) -> dict[str, str]:
        return {file.name: text for file in files if (text := self.read(file.name)) is not None}

    def checked(self, name: str, content: bytes) -> str:
        text = text_of(name, content)
        self.file(name).check(text)
        return text

    def write(self, name: str, content: bytes) -> None:
        """Check it, then replace the old one whole or not at all."""
        text = self.checked(name, content)
        try:
            write_whole(self.folder / name, text.encode())
        except OSError as error:
            raise not_saved(error) from error

    def remove(self, name: str) -> None:
        try:
            (self.folder / self.file(name).name).unlink(missing_ok=True)
        except OSError as error:
            raise not_saved(error) from error


def text_of(name: str, content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise Refused(
            say(
                "{name} is over {kb} kB. Check that it is the right file.",
                name=name,
                kb=LARGEST_FILE // 1000,
            )
        )
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(
            say("{name} is not UTF-8 text. Save it as UTF-8 and try again.", name=name)
        ) from None


def not_saved(error: OSError) -> NotSaved:
    return NotSaved(
        say("Not saved: {detail}. Free some space or check the SD card.", detail=error.strerror)
    )
