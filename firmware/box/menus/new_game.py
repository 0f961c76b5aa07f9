"""A new game by buttons alone. Each question opens the next, so back retraces them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from companion.kit.game import Game
from companion.kit.seats import Player
from companion.kit.setup import Plain, Preset, Setting, settings_of
from companion.kit.words import counted
from firmware.box.layout import Sheet, paragraphs
from firmware.box.menus.values import about, setting_rows, value_screen
from firmware.box.requests import Start
from firmware.box.screens import MORE, Leave, Menu, Outcome, Reader, Row, Screen, Spinner

HOW_TO_OPEN = "Hold OK for the menu."


@dataclass(frozen=True)
class _Draft:
    game: Game[Any]
    advice: Mapping[int, str]
    """What can be played tonight, by number of people."""
    players: tuple[str, ...] = ()
    options: dict[str, Plain] = field(default_factory=dict)
    colours: tuple[str, ...] | None = None
    bots: set[str] = field(default_factory=set)

    @property
    def settings(self) -> Sequence[Setting]:
        return settings_of(self.game.rules_type)

    @property
    def values(self) -> dict[str, Plain]:
        return {setting.id: setting.default for setting in self.settings} | self.options


def setting_up(game: Game[Any], last: Sequence[Player], advice: Mapping[int, str]) -> Screen:
    """The last game's players are offered first, if they typed names and this game seats them."""
    draft, names = _Draft(game, advice), tuple(player.name for player in last)
    if len(last) not in game.player_counts or all(each.name == each.colour for each in last):
        return _new_seats(draft)
    colours = tuple(player.colour for player in last)
    same = replace(draft, players=names, colours=colours if {*colours} <= {*game.colours} else None)
    rows = [
        Row("same", ", ".join(names), partial(_seated, same)),
        Row("new", "Other players", partial(_new_seats, draft)),
    ]
    return Menu(Sheet("Who plays?"), rows)


def _new_seats(draft: _Draft) -> Screen:
    game, counts = draft.game, draft.game.player_counts
    if not game.fixed_seats:
        return _colours(draft)

    def seat(count: int) -> Screen:
        return _seated(replace(draft, players=game.colours[:count]))

    if len(counts) == 1:
        return seat(counts[0])
    heading = Sheet(game.short_title, "", paragraphs("How many players?"))
    return Spinner(heading, counts, 2, seat)


def _colours(draft: _Draft) -> Screen:
    """Colours are picked in the order of play."""
    seated, counts = draft.players, draft.game.player_counts
    if len(seated) == counts[-1]:
        return _seated(draft)
    rows = [
        Row(colour, colour, partial(_colours, replace(draft, players=(*seated, colour))))
        for colour in draft.game.colours
        if colour not in seated
    ]
    start = rows[0].key
    if len(seated) in counts:
        rows.insert(0, Row("", f"Just {counted(len(seated), 'player')}", partial(_seated, draft)))
    question = f"Who is after {seated[-1]}?" if seated else "Who goes first?"
    return Menu(Sheet(f"Player {len(seated) + 1}", "", paragraphs(question)), rows, start)


def _seated(draft: _Draft) -> Screen:
    """The rules on which a preset depends are asked before it, and the other main ones after."""
    needed = {rule for preset in draft.game.presets for rule in preset.needs}
    main = [setting for setting in draft.settings if setting.main]
    before = [setting for setting in main if setting.id in needed]
    after = partial(_rules, [setting for setting in main if setting.id not in needed], _ready)
    ask = partial(_rules, before, partial(_preset, after), draft)
    advice = draft.advice.get(len(draft.players))
    return Reader("Tonight", paragraphs(advice), ask) if advice else ask()


def _preset(then: Callable[[_Draft], Screen], draft: _Draft) -> Screen:
    presets = [each for each in draft.game.presets if each.needs.items() <= draft.values.items()]
    if not presets:
        return then(draft)
    defaults = {setting.id: setting.default for setting in draft.settings}
    usual = next((p for p in presets if defaults | p.options == defaults), None)
    if usual is None:
        presets.insert(0, usual := Preset("", "Standard", "The usual rules.", {}))
    rows = [
        Row(
            preset.id,
            preset.label,
            partial(then, replace(draft, options=draft.options | preset.options)),
            about=(preset.measured.get(len(draft.players), ""), preset.help),
        )
        for preset in presets
    ]
    return Menu(Sheet("Rules"), rows, usual.id)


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

    def start() -> Start:
        bots = tuple(name for name in draft.players if name in draft.bots)
        return Start(draft.game.id, draft.players, draft.options, draft.colours, bots)

    def rows() -> list[Row]:
        rows = [Row("start", "Start", start)]
        if "bot" in draft.game.seat_kinds:
            bots = partial(Menu, Sheet("Who plays?"), partial(_bots, draft))
            rows.append(Row("bots", "Bots", bots, f"{len(draft.bots) or ''}{MORE}"))
        if not all(setting.main for setting in draft.settings):
            house_rules = partial(Menu, Sheet("House rules"), partial(_house_rules, draft))
            rows.append(Row("rules", "House rules", house_rules, MORE))
        return rows

    text = paragraphs(", ".join(draft.players), HOW_TO_OPEN)
    return Menu(Sheet(draft.game.short_title, "", text), rows)


_DONE = Row("", "Done", lambda: Leave.CLOSE)


def _bots(draft: _Draft) -> list[Row]:
    rows = [
        Row(
            name,
            name,
            partial(draft.bots.symmetric_difference_update, {name}),
            "bot" if name in draft.bots else "person",
        )
        for name in draft.players
    ]
    return [*rows, _DONE]


def _house_rules(draft: _Draft) -> list[Row]:
    def keep(setting: Setting, value: Plain) -> Outcome:
        draft.options[setting.id] = value
        return Leave.CLOSE

    return [*setting_rows((s for s in draft.settings if not s.main), draft.values, keep), _DONE]
