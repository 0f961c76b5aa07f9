"""A new game by buttons alone. Each question opens the next, so back retraces them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from msgspec import structs

from companion.kit.game import Game
from companion.kit.language import say, say_count, translated
from companion.kit.setup import Plain, Preset, Setting, settings_of
from companion.play.catalogue import Mode, new_game_rows, presets_of
from companion.play.view import View
from firmware.box.layout import MORE, Sheet, paragraphs
from firmware.box.menus.looking import Lookups
from firmware.box.menus.seats import played_by
from firmware.box.menus.values import about, setting_rows, value_screen
from firmware.box.requests import PlayAgain, Start
from firmware.box.screens import Leave, Menu, Outcome, Reader, Row, Screen, Spinner


@dataclass(frozen=True)
class _Draft:
    game: Game[Any]
    mode: Mode
    advice: Mapping[int, str]
    """What can be played tonight, by number of people."""
    players: tuple[str, ...] = ()
    colours: tuple[str, ...] | None = None
    options: dict[str, Plain] = field(default_factory=dict)
    bots: set[str] = field(default_factory=set)

    def allows(self, option: str, value: Plain) -> bool:
        """A value that has a row of its own in New game is offered only there."""
        if option in self.mode.options:
            return value == self.mode.options[option]
        return not any((option, value) in row.options.items() for row in self.game.own_rows)

    @property
    def settings(self) -> list[Setting]:
        """Those that leave something to choose."""
        settings = []
        for setting in settings_of(self.game.rules_type):
            choices = tuple(c for c in setting.choices if self.allows(setting.id, c.value))
            if setting.id not in self.mode.options and len(choices) != 1:
                settings.append(structs.replace(setting, choices=choices))
        return settings

    @property
    def values(self) -> dict[str, Plain]:
        defaults = {setting.id: setting.default for setting in settings_of(self.game.rules_type)}
        return {**defaults, **self.options, **self.mode.options}

    def seating(self, colours: Sequence[str]) -> "_Draft":
        """The colours serve as names."""
        return replace(self, players=tuple(map(translated, colours)), colours=tuple(colours))


def new_game(view: View, look: Lookups) -> Screen:
    """It offers Play again where a game has just ended, and else starts on the last one."""
    rows, last = [], None
    for row in new_game_rows(look.games):
        modes = [Row(mode.game, mode.label, partial(_who, mode, look)) for mode in row.modes]
        if len(modes) == 1:
            rows.append(modes[0]._replace(key=row.label, label=row.label))
        else:
            opened = partial(Menu, Sheet(row.label), modes, view.game)
            rows.append(Row(row.label, row.label, opened, MORE))
        if any(_is_on_the_table(mode, view) for mode in row.modes):
            last = row.label
    if view.result:
        return Menu(Sheet(say("New game")), [Row("", say("Play again"), PlayAgain), *rows])
    return Menu(Sheet(say("New game")), rows, last).lasting()


def _is_on_the_table(mode: Mode, view: View) -> bool:
    options = mode.options.items()
    return mode.game == view.game and all(getattr(view.options, k) == v for k, v in options)


def _who(mode: Mode, look: Lookups) -> Screen:
    """The last game's players are offered first, if they typed names and this game seats them."""
    game = look.games[mode.game]
    entered = [file.name for file in game.files if look.is_entered(file.name)]
    draft = _Draft(game, mode, game.advice(entered))
    last = next((saved.players for saved in look.saved_games()), [])
    if len(last) not in game.player_counts or all(p.name == translated(p.colour) for p in last):
        return _new_seats(draft)
    names, colours = tuple(p.name for p in last), tuple(p.colour for p in last)
    same = replace(draft, players=names, colours=colours if {*colours} <= {*game.colours} else None)
    rows = [
        Row("same", ", ".join(names), partial(_seated, same)),
        Row("new", say("Other players"), partial(_new_seats, draft)),
    ]
    return Menu(Sheet(say("Who plays?")), rows)


def _new_seats(draft: _Draft) -> Screen:
    game, counts = draft.game, draft.game.player_counts
    if not game.fixed_seats:
        return _colours(draft)

    def seat(count: int) -> Screen:
        return _seated(draft.seating(game.colours[:count]))

    if len(counts) == 1:
        return seat(counts[0])
    heading = Sheet(draft.mode.label, "", paragraphs(say("How many players?")))
    return Spinner(heading, counts, game.usual_players, seat)


def _colours(draft: _Draft) -> Screen:
    """Colours are picked in the order of play."""
    seated, counts = draft.colours or (), draft.game.player_counts
    if len(seated) == counts[-1]:
        return _seated(draft)
    rows = [
        Row(colour, translated(colour), partial(_colours, draft.seating([*seated, colour])))
        for colour in draft.game.colours
        if colour not in seated
    ]
    start = rows[0].key
    if len(seated) in counts:
        enough = say_count("Just {count} player", "Just {count} players", len(seated))
        rows.insert(0, Row("", enough, partial(_seated, draft)))
    question = (
        say("Who is after {name}?", name=draft.players[-1]) if seated else say("Who goes first?")
    )
    title = say("Player {number}", number=len(seated) + 1)
    return Menu(Sheet(title, "", paragraphs(question)), rows, start)


def _seated(draft: _Draft) -> Screen:
    """The rules on which a preset depends are asked before it, and the other main ones after."""
    needed = {rule for preset in draft.game.presets for rule in preset.needs}
    main = [setting for setting in draft.settings if setting.main]
    before = [setting for setting in main if setting.id in needed]
    after = partial(_rules, [setting for setting in main if setting.id not in needed], _ready)
    ask = partial(_rules, before, partial(_preset, after), draft)
    advice = draft.advice.get(len(draft.players))
    return Reader(say("Tonight"), paragraphs(advice), ask) if advice else ask()


def _preset(then: Callable[[_Draft], Screen], draft: _Draft) -> Screen:
    presets = [
        preset
        for preset in presets_of(draft.game)
        if preset.needs.items() <= draft.values.items()
        and all(draft.allows(*option) for option in preset.options.items())
    ]
    if not presets:
        return then(draft)
    usual = next((p for p in presets if p.options.items() <= draft.values.items()), None)
    if usual is None:
        presets.insert(0, usual := Preset("", say("Standard"), say("The usual rules."), {}))
    rows = [
        Row(
            preset.id,
            preset.label,
            partial(then, replace(draft, options=draft.options | preset.options)),
            about=(preset.help, preset.measured.get(len(draft.players), "")),
        )
        for preset in presets
    ]
    return Menu(Sheet(say("Rules")), rows, usual.id)


def _rules(settings: Sequence[Setting], then: Callable[[_Draft], Screen], draft: _Draft) -> Screen:
    if not settings:
        return then(draft)
    setting, go_on = settings[0], partial(_rules, settings[1:], then)
    if not setting.needs.items() <= draft.values.items():
        return go_on(draft)

    def keep(value: Plain) -> Screen:
        return go_on(replace(draft, options={**draft.options, setting.id: value}))

    value = draft.values[setting.id]
    return value_screen(about(setting), setting, value, keep, len(draft.players))


def _ready(draft: _Draft) -> Screen:
    """The screens that it opens change the draft in place."""
    draft = replace(draft, options=draft.values, bots=set())

    def start(teach: bool) -> Start:
        bots = tuple(name for name in draft.players if name in draft.bots)
        return Start(draft.game.id, draft.players, draft.options, draft.colours, bots, teach)

    def rows() -> list[Row]:
        rows = [
            Row("start", say("Start"), partial(start, teach=False)),
            Row("teach", say("Start, and teach us"), partial(start, teach=True)),
        ]
        if "bot" in draft.game.seat_kinds:
            bots = partial(Menu, Sheet(say("Who plays?")), partial(_bots, draft))
            rows.append(Row("bots", say("Bots"), bots, f"{len(draft.bots) or ''}{MORE}"))
        if _folded_away(draft):
            house_rules = partial(Menu, Sheet(say("House rules")), partial(_house_rules, draft))
            rows.append(Row("rules", say("House rules"), house_rules, MORE))
        return rows

    return Menu(Sheet(draft.mode.label, about=(", ".join(draft.players),)), rows)


def _done() -> Row:
    return Row("", say("Done"), lambda: Leave.CLOSE)


def _bots(draft: _Draft) -> list[Row]:
    rows = [
        Row(
            name,
            name,
            partial(draft.bots.symmetric_difference_update, {name}),
            played_by("bot" if name in draft.bots else "person"),
        )
        for name in draft.players
    ]
    return [*rows, _done()]


def _folded_away(draft: _Draft) -> list[Setting]:
    return [s for s in draft.settings if not s.main and s.needs.items() <= draft.values.items()]


def _house_rules(draft: _Draft) -> list[Row]:
    def keep(setting: Setting, value: Plain) -> Outcome:
        draft.options[setting.id] = value
        return Leave.CLOSE

    return [*setting_rows(_folded_away(draft), draft.values, keep), _done()]
