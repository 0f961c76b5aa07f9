"""A new game by buttons alone. Each question opens the next, so back retraces them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from companion.kit.game import Game
from companion.kit.setup import Plain, Preset, Setting, settings_of
from companion.kit.words import counted
from firmware.box.layout import Sheet, paragraphs
from firmware.box.requests import Start
from firmware.box.screens import MORE, Leave, Menu, Outcome, Row, Screen, Spinner
from firmware.box.values import shown, value_screen


@dataclass(frozen=True)
class _Draft:
    game: Game[Any]
    players: tuple[str, ...] = ()
    options: dict[str, Plain] = field(default_factory=dict)

    @property
    def settings(self) -> Sequence[Setting]:
        return settings_of(self.game.rules_type)

    def value(self, setting: Setting) -> Plain:
        return self.options.get(setting.id, setting.default)


def new_game(games: Mapping[str, Game[Any]], last: str | None = None) -> Screen:
    rows = [Row(g.id, g.short_title, partial(_seats, _Draft(g))) for g in games.values()]
    return Menu(Sheet("New game"), rows, last)


def _seats(draft: _Draft) -> Screen:
    game, counts = draft.game, draft.game.player_counts
    if not game.fixed_seats:
        return _colours(draft)

    def seat(count: int) -> Screen:
        return _preset(replace(draft, players=game.colours[:count]))

    if len(counts) == 1:
        return seat(counts[0])
    heading = Sheet(game.short_title, "", paragraphs("How many players?"))
    return Spinner(heading, counts, 2, seat)


def _colours(draft: _Draft) -> Screen:
    """Colours are picked in the order of play."""
    seated, counts = draft.players, draft.game.player_counts
    if len(seated) == counts[-1]:
        return _preset(draft)
    rows = [
        Row(colour, colour, partial(_colours, replace(draft, players=(*seated, colour))))
        for colour in draft.game.colours
        if colour not in seated
    ]
    start = rows[0].key
    if len(seated) in counts:
        rows.insert(0, Row("", f"Just {counted(len(seated), 'player')}", partial(_preset, draft)))
    question = f"Who is after {seated[-1]}?" if seated else "Who goes first?"
    return Menu(Sheet(f"Player {len(seated) + 1}", "", paragraphs(question)), rows, start)


def _preset(draft: _Draft) -> Screen:
    if not draft.game.presets:
        return _main_rules(draft)
    defaults = {setting.id: setting.default for setting in draft.settings}
    presets = list(draft.game.presets)
    usual = next((p for p in presets if defaults | p.options == defaults), None)
    if usual is None:
        presets.insert(0, usual := Preset("", "Standard", "The usual rules.", {}))
    rows = [
        Row(
            preset.id,
            preset.label,
            partial(_main_rules, replace(draft, options=dict(preset.options))),
            about=(preset.measured.get(len(draft.players), ""), preset.help),
        )
        for preset in presets
    ]
    return Menu(Sheet("Rules"), rows, usual.id)


def _main_rules(draft: _Draft, asked: int = 0) -> Screen:
    main = [setting for setting in draft.settings if setting.main]
    if asked == len(main):
        return _ready(replace(draft, options=dict(draft.options)))
    setting = main[asked]
    values = {each.id: draft.value(each) for each in draft.settings}
    if not setting.needs.items() <= values.items():
        return _main_rules(draft, asked + 1)

    def then(value: Plain) -> Screen:
        return _main_rules(replace(draft, options={**draft.options, setting.id: value}), asked + 1)

    return value_screen(_about(setting), setting, draft.value(setting), then)


def _ready(draft: _Draft) -> Screen:
    rows = [Row("start", "Start", partial(Start, draft.game.id, draft.players, draft.options))]
    if not all(setting.main for setting in draft.settings):
        house_rules = partial(Menu, Sheet("House rules"), partial(_house_rules, draft))
        rows.append(Row("rules", "House rules", house_rules, MORE))
    return Menu(Sheet(draft.game.short_title, "", paragraphs(", ".join(draft.players))), rows)


def _house_rules(draft: _Draft) -> list[Row]:
    """These change the draft in place."""

    def keep(setting: Setting, value: Plain) -> Outcome:
        draft.options[setting.id] = value
        return Leave.CLOSE

    def change(setting: Setting) -> Screen:
        return value_screen(_about(setting), setting, draft.value(setting), partial(keep, setting))

    rows = [
        Row(
            setting.id,
            setting.label,
            partial(change, setting),
            shown(setting, draft.value(setting)),
        )
        for setting in draft.settings
        if not setting.main
    ]
    return [*rows, Row("", "Done", lambda: Leave.CLOSE)]


def _about(setting: Setting) -> Sheet:
    return Sheet(setting.label, "", paragraphs(setting.help))
