"""Every text for players goes through the catalogue, and every language has all of it."""

import random
import re
from pathlib import Path

import msgspec
import pytest

import companion
from companion.kit import language
from companion.kit.errors import Refused
from companion.play.catalogue import catalogue
from companion.registry import GAMES
from companion.reports.history import history
from companion.reports.recap import recap
from tests.every_game import LEVELS, mild_answer, random_correction
from tests.pseudo_language import pseudo_language
from tools.languages import flaw_of, read, source_messages

TRANSLATED = [code for code in language.languages() if code != language.ENGLISH]
NAMES = ["Юля", "Глеб"]
SHOWN = {
    "text", "short", "full", "label", "detail", "group", "reason", "help", "title", "goal", "more",
    "reminder", "bulletin", "belongings", "subject", "checklist_heading", "credit", "note", "terms",
    "standings_rule",
}  # fmt: skip
BY_NAME = {"measured", "advice", "fates"}
NOT_SHOWN = {"board", "needs", "orders", "checks", "deed"}
MODES = [
    *LEVELS,
    *(("zombie-risk", {"goal": "last-stand", "scenario": s}) for s in ("hunt", "evacuation")),
]


def texts_in(value, key=""):
    if isinstance(value, dict):
        for name, each in value.items():
            if name not in NOT_SHOWN and (name, type(each)) != ("options", dict):
                yield from texts_in(each, key if key in BY_NAME else name)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from texts_in(each, key)
    elif isinstance(value, str) and key in SHOWN | BY_NAME:
        yield value


def english_in(shown, own_words=()):
    """A square such as "C4" has one plain letter. Babel joins lists in the real Esperanto."""
    own = {"Shambler", "kaj", *(word for text in own_words for word in re.findall(r"\w+", text))}
    texts = texts_in(msgspec.to_builtins(shown))
    return {text for text in texts if set(re.findall(r"[A-Za-z]{2,}", text)) - own}


def names_on_the_map(game_id):
    """Those of an owner's town are printed on their board, and stay as they are."""
    if game_id not in ("pvz-basic", "pvz-advanced"):
        return []
    maps = Path(companion.__file__).parent / "pvz_town/maps"
    box = (maps / "box.py").read_text()
    printed = set(re.findall(r'"([A-Z][^"]*)"', box)) - {m.id for m in source_messages()}
    return [*printed, *re.findall(r'"([^"]*)"', (maps / "practice.toml").read_text())]


@pytest.fixture(scope="module")
def pseudo(tmp_path_factory):
    with pseudo_language(tmp_path_factory.mktemp("locales")):
        yield


@pytest.fixture
def spoken():
    before = language.language()
    yield language.set_language
    language.set_language(before)


def play(table, game_id, options, steps, seed=3):
    """Yields each view of a game with lessons, undos, corrections and an ending."""
    rng, game = random.Random(seed), GAMES[game_id]
    view = table.start(game_id, NAMES, options, seed, teach=True)
    for count in range(steps + 20):
        yield view
        if view.result:
            return
        if count == steps:
            view = table.end(table.set_up_board(view.revision).revision)
        elif count % 9 == 8 and count < steps:
            yield table.undo(view.revision)
            view = table.redo(table.view.revision)
        elif count % 25 == 24 and count < steps and table.fixes():
            state = table.saved_game(view.saved_id).state(view.step)
            try:
                view = table.correct(view.revision, random_correction(game, state, rng))
            except Refused as refusal:
                yield {"text": str(refusal)}
        else:
            view = table.answer(view.revision, mild_answer(view.prompt, rng))


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_text_has_a_translation_with_the_same_fields(code):
    found = read(code)
    flaws = {m.id: flaw_of(m, found.get(m.id, m.context)) for m in source_messages() if m.id}
    assert {text: flaw for text, flaw in flaws.items() if flaw} == {}, (
        "Run python -m tools.languages"
    )


@pytest.mark.parametrize(("game_id", "options"), MODES, ids=str)
def test_no_english_is_stored(table, game_id, options):
    *_, view = play(table, game_id, options, 60)
    saved = table.saved_game(view.saved_id)
    stored = b"".join(msgspec.json.encode(record) for record in saved.whole()).decode()
    shown = set(texts_in(msgspec.to_builtins(history(table, view.saved_id))))
    sentences = {text for text in shown if text.endswith(".") and len(text.split()) > 2}
    assert len(sentences) > 10
    assert {text for text in sentences if text.rstrip(".") in stored} == set()


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_saved_game_follows_the_language(table, spoken, code):
    *_, view = play(table, "zombie-risk", {}, 12)
    before = history(table, view.saved_id)
    spoken(code)
    assert table.say_again().result.text != view.result.text
    assert history(table, view.saved_id) != before
    spoken(language.ENGLISH)
    assert history(table, view.saved_id) == before


def test_an_unknown_language_is_refused_with_those_that_there_are():
    with pytest.raises(Refused, match="Choose en"):
        language.set_language("../fr")


@pytest.mark.usefixtures("pseudo")
class TestInAPseudoLanguage:
    def test_no_text_of_new_game_or_the_help_escapes(self, table):
        topics = [game.topics(game.rules_type()) for game in GAMES.values()]
        assert english_in([catalogue(GAMES, table.shelf), topics]) == set()

    @pytest.mark.parametrize(("game_id", "options"), MODES, ids=str)
    def test_no_text_of_a_game_escapes(self, table, game_id, options):
        shown = []
        for count, view in enumerate(play(table, game_id, options, 80)):
            shown += [view, table.forecast(), table.fixes() if count % 20 == 1 else []]
        last = table.view
        shown += [history(table, last.saved_id), recap(table, last.saved_id)]
        assert english_in(shown, names_on_the_map(game_id)) == set()
