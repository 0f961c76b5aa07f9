"""What holding OK opens, and the screens before and after a game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from companion.kit.contract import Packing
from companion.kit.language import language, languages, say, translated
from companion.kit.prompts import Prompt
from companion.kit.state import Result
from companion.play.view import View
from firmware.box.joining import Joining
from firmware.box.layout import MORE, Line, Sheet, paragraphs
from firmware.box.menus.corrections import Correction
from firmware.box.menus.looking import Lookups, fault_report, forecast, help_rows
from firmware.box.menus.new_game import new_game
from firmware.box.menus.seats import table_rows
from firmware.box.news import in_words, is_at_a_lesson
from firmware.box.questions.roll import mending
from firmware.box.requests import (
    Amend,
    Call,
    CallItANight,
    Redo,
    Resume,
    SetUpBoard,
    ShutDown,
    TakeDown,
    Teach,
)
from firmware.box.screens import Leave, Menu, Reader, Row, Screen
from firmware.box.tray import TrayStatus


def menu(view: View, look: Lookups) -> Screen:
    """The cursor starts on what the last step makes likely: redo, or mending a throw."""
    rows = [
        *_first_rows(view, look),
        *_folder("help", say("Help"), [*help_rows(view, look)]),
        *_folder("game", say("Game and players"), [*_game_rows(view, look)]),
        *_folder("box", say("The box"), [*_box_rows(view, look)], "!" * bool(view.faults)),
    ]
    return Menu(Sheet(say("Menu")), rows)


def _folder(key: str, name: str, rows: Sequence[Row], mark: str = "") -> list[Row]:
    return [Row(key, name, partial(Menu, Sheet(name), rows), mark + MORE)] if rows else []


def _first_rows(view: View, look: Lookups) -> Iterator[Row]:
    if is_at_a_lesson(view):
        yield Row("teach", say("Stop teaching us"), partial(Teach, on=False))
    if view.redo:
        yield Row("redo", say("Redo: {answer}", answer=view.redo.short), Redo)
    yield from _mending(view)
    if view.prompt:
        yield Row("correct", say("Correct the board"), partial(_correcting, view.prompt, look))
    if threats := look.forecast(None):
        yield Row("forecast", say("Zombie forecast"), partial(forecast, threats))


def _mending(view: View) -> Iterator[Row]:
    if view.amend:
        mend = partial(mending, in_words(view.amend, view), view.recent[-1])
        yield Row("mend", say("Fix the last throw"), mend)


def late_die(view: View, tray: TrayStatus) -> Screen:
    add = Row("add", say("Add it"), partial(Amend, tray.mended))
    rows = [add] if tray.mended else _mending(view)
    return Menu(Sheet(say("The tray"), "", paragraphs(tray.text)), [*rows, _play_on()])


def _correcting(prompt: Prompt, look: Lookups) -> Screen:
    if fixes := look.fixes():
        return Correction(fixes, prompt.places).screen().lasting()
    return Reader(say("Correct"), paragraphs(say("There is nothing to correct yet.")))


def _game_rows(view: View, look: Lookups) -> Iterator[Row]:
    if view.game and view.prompt:
        yield from table_rows(view, look.games[view.game])
        yield Row("set up", say("Set up the board"), SetUpBoard)
        if view.packing:
            yield Row("stop", say("Stop for the night"), partial(_stopping, view.packing))
        if not view.closing:
            yield Row("end", say("Call it a night"), CallItANight)
    yield Row("new", say("New game"), partial(new_game, view, look))
    yield Row("resume", say("Resume a game"), partial(_saved_games, view, look))


def _box_rows(view: View, look: Lookups) -> Iterator[Row]:
    if view.faults:
        yield Row("faults", say("What is wrong"), partial(fault_report, view.faults), "!")
    yield Row("join", say("Join code and QR"), partial(Joining, look.address))
    yield from look.extras()
    yield Row("off", say("Shut down"), _shutting_down)


def language_row(change: Callable[[str], object]) -> Row:
    """For `Lookups.extras`. It says so in English too, for a box that nobody there can read."""
    rows = [
        Row(code, name, partial(Call, partial(change, code))) for code, name in languages().items()
    ]
    label = " / ".join(dict.fromkeys([say("Language"), "Language"]))
    return Row("language", label, partial(Menu, Sheet(label), rows, language()), MORE)


def _play_on() -> Row:
    return Row("on", say("Play on"), lambda: Leave.CLOSE_ALL)


def _stopping(packing: Packing) -> Screen:
    rows = [Row("off", say("Shut down"), _shutting_down), _play_on()]
    if packing.can_take_down:
        rows.insert(0, Row("rest", say("Enter the rest"), TakeDown))
    return Menu(Sheet(say("Packing away"), "", paragraphs(packing.text)), rows)


def _shutting_down() -> Screen:
    """The one thing that undo cannot take back, so it is asked."""
    rows = [Row("off", say("Shut down now"), ShutDown), _play_on()]
    return Menu(Sheet(say("Shut down"), "", paragraphs(say("The game is saved."))), rows)


def _saved_games(view: View, look: Lookups) -> Screen:
    rows = [
        Row(
            saved.id,
            translated(look.games[saved.game].short_title),
            partial(Resume, saved.id),
            say("over") if saved.result else say("round {round}", round=saved.round),
            (f"{saved.played_on}: {', '.join(player.name for player in saved.players)}",),
        )
        for saved in look.saved_games()
        if saved.id != view.saved_id and saved.game in look.games
    ]
    if not rows:
        return Reader(say("Resume"), paragraphs(say("No other game is saved.")))
    return Menu(Sheet(say("Resume")), rows)


def offer(view: View, look: Lookups) -> Screen:
    """An unfinished game, after a start or on resuming it."""
    rows = [
        _play_on()._replace(note=say("round {round}", round=view.round)),
        Row("set up", say("Set up the board"), SetUpBoard),
        Row("new", say("New game"), partial(new_game, view, look)),
    ]
    players = ", ".join(player.name for player in view.players)
    return Menu(Sheet(translated(look.games[view.game or ""].short_title), about=(players,)), rows)


def ending(view: View, result: Result, look: Lookups) -> Screen:
    fates = paragraphs(*(f"{name}: {fate}" for name, fate in result.fates.items()))
    text = [Line(str(result.text)), *fates]
    return Reader(say("Game over"), text, partial(new_game, view, look))
