"""What holding OK opens, and the screens before and after a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.kit.corrections import Fix
from companion.kit.game import Game
from companion.kit.prompts import Item, Prompt
from companion.kit.state import Result
from companion.play.view import View
from companion.saves.records import Saved
from firmware.box.joining import Address, Joining
from firmware.box.layout import Line, Sheet, paragraphs
from firmware.box.menus.corrections import Correction
from firmware.box.menus.new_game import HOW_TO_OPEN, setting_up
from firmware.box.menus.seats import table_rows
from firmware.box.questions.kinds import checklist_lines
from firmware.box.questions.roll import mending
from firmware.box.requests import PlayAgain, Redo, Resume, ShutDown, Undo
from firmware.box.screens import Leave, Menu, Reader, Row, Screen


@dataclass(frozen=True)
class Lookups:
    """What the screens may look up beyond the view. None of it changes anything."""

    games: Mapping[str, Game[Any]]
    fixes: Callable[[], Sequence[Fix]]
    saved_games: Callable[[], Sequence[Saved]]
    forecast: Callable[[], Sequence[Item]]
    address: Callable[[], Address]
    is_entered: Callable[[str], bool] = lambda _: False
    """Whether the owner has entered the file of this name."""
    extras: Callable[[], Sequence[Row]] = tuple
    """Rows that other parts of the box add to the menu, such as the network's."""

    def new_game(self, view: View) -> Screen:
        """It offers Play again where a game has just ended, and else starts on the last one."""

        def set_up(game: Game[Any]) -> Screen:
            last = next((saved.players for saved in self.saved_games()), [])
            entered = [file.name for file in game.files if self.is_entered(file.name)]
            return setting_up(game, last, game.advice(entered))

        rows = [
            Row(id_, game.short_title, partial(set_up, game)) for id_, game in self.games.items()
        ]
        if view.result:
            return Menu(Sheet("New game"), [Row("", "Play again", PlayAgain), *rows])
        return Menu(Sheet("New game"), rows, view.game).lasting()


def menu(view: View, look: Lookups) -> Screen:
    """The cursor starts on what the last step makes likely: mending a throw, or redo."""
    rows = [
        *_last_step(view),
        Row("join", "Join code and QR", partial(Joining, look.address)),
        *_this_game(view, look),
        *(table_rows(view, look.games[view.game]) if view.game and view.prompt else ()),
        Row("new", "New game", partial(look.new_game, view)),
        Row("resume", "Resume a game", partial(_saved_games, view, look)),
        *look.extras(),
        Row("off", "Shut down", _shutting_down),
    ]
    if view.faults:
        rows.insert(-3, Row("faults", "What is wrong", partial(fault_report, view.faults), "!"))
    return Menu(Sheet("Menu"), rows)


def _last_step(view: View) -> Iterator[Row]:
    if view.redo:
        yield Row("redo", f"Redo {view.redo.short}", Redo)
    if view.amend:
        yield Row("mend", "Fix the last throw", partial(mending, view.amend, view.recent[-1]))


def _this_game(view: View, look: Lookups) -> Iterator[Row]:
    if view.prompt:
        yield Row("correct", "Correct the board", partial(_correcting, view.prompt, look))
    if view.undo:
        yield Row("undo", f"Undo {view.undo.short}", Undo)
    if view.put_back and view.put_back.from_first:
        whole = list(checklist_lines(view.put_back.from_first))
        yield Row("whole", "All to put back", partial(Reader, "Put back", whole))
    if view.prompt:
        yield Row("help", "Explain this step", partial(_explained, view, view.prompt))
    if any(entry.lines for entry in view.recent):
        yield Row("history", "What just happened", partial(_history, view))
    if view.prompt and (forecast := look.forecast()):
        yield Row("forecast", "Zombie forecast", partial(Reader, "Forecast", _reasoned(forecast)))


def _correcting(prompt: Prompt, look: Lookups) -> Screen:
    if fixes := look.fixes():
        return Correction(fixes, prompt.places).screen().lasting()
    return Reader("Correct", paragraphs("There is nothing to correct yet."))


def _reasoned(items: Sequence[Item]) -> tuple[Line, ...]:
    return paragraphs(*(f"{i.text} ({i.reason})" if i.reason else i.text for i in items))


def _explained(view: View, prompt: Prompt) -> Screen:
    where = Line(f"Round {view.round}, {view.phase}", "group")
    rules = paragraphs(view.reminder, view.goal)
    text = [where, *_reasoned(view.checklist), Line(prompt.text), *rules]
    return Reader("This step", text)


def _history(view: View) -> Screen:
    """The newest step first, as that is the one in doubt."""
    text = []
    for entry in reversed(view.recent):
        text += [Line(entry.given.words.short, "group"), *(Line(w.full) for w in entry.lines)]
    return Reader("Newest first", text)


def _saved_games(view: View, look: Lookups) -> Screen:
    rows = [
        Row(
            saved.id,
            look.games[saved.game].short_title,
            partial(Resume, saved.id),
            "over" if saved.result else f"round {saved.round}",
            (f"{saved.played_on}: {', '.join(player.name for player in saved.players)}",),
        )
        for saved in look.saved_games()
        if saved.id != view.saved_id and saved.game in look.games
    ]
    if not rows:
        return Reader("Resume", paragraphs("No other game is saved."))
    return Menu(Sheet("Resume"), rows)


def _shutting_down() -> Screen:
    """The one thing that undo cannot take back, so it is asked."""
    rows = [Row("off", "Shut down now", ShutDown), Row("stay", "Keep on", lambda: Leave.CLOSE_ALL)]
    return Menu(Sheet("Shut down", "", paragraphs("The game is saved.")), rows)


def fault_report(faults: Mapping[str, str]) -> Screen:
    text = [
        line
        for part, message in faults.items()
        for line in (Line(part.capitalize(), "group"), Line(message))
    ]
    return Reader("Fault", text)


def offer(view: View, look: Lookups) -> Screen:
    """The unfinished game, after a start."""
    players = ", ".join(player.name for player in view.players)
    rows = [
        Row("on", "Carry on", lambda: Leave.CLOSE_ALL, f"round {view.round}"),
        Row("new", "New game", partial(look.new_game, view)),
    ]
    return Menu(
        Sheet(look.games[view.game or ""].short_title, "", paragraphs(players, HOW_TO_OPEN)), rows
    )


def ending(view: View, result: Result, look: Lookups) -> Screen:
    fates = [f"{name}: {fate}" for name, fate in result.fates.items()]
    text = [Line(result.text), *checklist_lines(view.checklist), *paragraphs(*fates)]
    return Reader("Game over", text, partial(look.new_game, view), under_news=1)
