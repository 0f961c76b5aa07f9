"""The pages speak from the same catalogue as Python."""

import io
import re

import pytest
from babel.messages.extract import extract
from playwright.sync_api import expect

from companion.kit import language
from web import words

KEYWORDS = {"say": (1,), "say_count": (1, 2), "say_as": ((1, "c"), 2), "marked": (1,)}
NESTED = rb"""
html`<p title="it's">${shown && html`<b>${say("Say \"{name}\".", { name })}</b>
  ${list.map((each) => html`<i>${sayCount("{count} die", "{count} dice", each)}</i>`)}`}</p>
  ${sayAs("verb", "Attack")}`
"""
POLISH = """
msgid ""
msgstr "Language: pl\\nContent-Type: text/plain; charset=utf-8\\n"

msgid "Join the table"
msgstr "Dołącz"

msgid "Iceland"
msgstr "Islandia"

msgid "Only Python says this."
msgstr "Tylko Python."

msgid "{count} die"
msgid_plural "{count} dice"
msgstr[0] "{count} kość"
msgstr[1] "{count} kości"
msgstr[2] "{count} kostek"
"""


@pytest.fixture
def polish(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, "utf-8")
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    monkeypatch.setattr(words, "_keys", lambda: {"{count} die"})
    language.set_language("pl")
    yield
    language.set_language("en")


def test_babel_finds_messages_in_templates_within_templates():
    found = extract("web.words:extract", io.BytesIO(NESTED), KEYWORDS)
    assert [(line, message, context) for line, message, _, context in found] == [
        (2, 'Say "{name}".', None),
        (3, ("{count} die", "{count} dice"), None),
        (4, "Attack", "verb"),
    ]


def test_every_message_of_a_page_is_a_literal_that_babel_can_find():
    unfound = re.compile(r"""\b(?:say|sayCount|say_count|sayAs|say_as)\((?!\s*")""")
    pages = [*words.STATIC.rglob("*.js"), *words.STATIC.with_name("templates").glob("*.html")]
    own = words.STATIC / "words.js"
    assert [p.name for p in pages if p != own and unfound.search(p.read_text("utf-8"))] == []


def test_a_page_gets_its_own_messages_and_names_with_the_languages_plurals(polish, served, phones):
    page = phones.open(served.port, "/?code=WRONG", code=None)
    expect(page.locator("#join-title")).to_have_text("Dołącz")
    said = page.evaluate("""async () => {
        const { listed, sayCount, translated } = await import("/static/words.js");
        const dice = [1, 3, 5].map((count) => sayCount("{count} die", "{count} dice", count));
        return [listed(dice), translated("Iceland"), translated("Only Python says this.")];
    }""")
    assert said == ["1 kość, 3 kości i 5 kostek", "Islandia", "Only Python says this."]
