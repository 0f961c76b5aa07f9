"""The pages speak from the same catalogue as Python."""

import io
import re

import pytest
from babel.messages.extract import extract
from playwright.sync_api import expect

from companion.kit import language
from tests.browser import PHONE
from tests.firmware import box_pins
from tests.pseudo_language import pseudo_language
from tests.web.players import People, caught_up
from tests.web.walking import faults, spread, walk
from web import words

KEYWORDS = {"say": (1,), "say_count": (1, 2), "say_as": ((1, "c"), 2), "marked": (1,)}
NESTED = rb"""
html`<p title="it's">${shown && html`<b>${say("Say \"{name}\".", { name })}</b>
  ${list.map((each) => html`<i>${sayCount("{count} die", "{count} dice", each)}</i>`)}`}</p>
  ${sayAs('verb', 'Attack')}`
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
    unfound = re.compile(r"""\b(?:say|sayCount|say_count|sayAs|say_as)\((?!\s*["'])""")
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


UNTRANSLATED = """() => {
    const texts = document.createTreeWalker(document.querySelector("#app"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) found.push(texts.currentNode.data);
    for (const name of ["aria-label", "title", "placeholder"]) {
        const labelled = [...document.querySelectorAll(`#app [${name}]`)];
        found.push(...labelled.map((each) => each.getAttribute(name)));
    }
    return found.join(" ").match(/(?<!\\p{L})[A-Za-z]{3,}(?!\\p{L})/gu) ?? [];
}"""
PAGES = {
    **{"new": ".seat", "saved": "[data-file]", "seats": ".in-force", "set-up": ".page .primary"},
    **{"end": ".page .card", "history": ".history", "recap": ".luck", "odds": ".bars"},
    **{"dice": ".bars", "phone": "[name=me]", "more": ".links"},
}
IN_ANY_LANGUAGE = {"Shambler", "Toy", "Siege", "kaj", "and"}
"""Names, and the word that joins a list: the browser knows none for this language."""


def test_in_a_longer_language_no_text_escapes_the_catalogue_and_none_is_cut_off(
    table, served, phones, tmp_path
):
    escaped, cut_off = {}, []
    with pseudo_language(tmp_path):
        page = phones.open(served.port)

        def read(where):
            if found := set(page.evaluate(UNTRANSLATED)) - IN_ANY_LANGUAGE:
                escaped.setdefault(where, set()).update(found)

        for game_id in "pvz-skirmish", "pvz-basic", "zombie-plague", "zombie-risk":
            page.context.set_offline(True)
            people = People(table, game_id, ("Åsa", "Zoë"))
            views = [table.view]
            while table.view.prompt and len(views) < 60:
                views.append(table.answer(table.view.revision, people.next_answer()))
            page.context.set_offline(False)
            caught_up(page, table)
            page.locator(".drawing > :not(.listing)").wait_for()
            for message in page.locator(".warning button").all():
                message.click()
            page.locator(".tools button").last.click()
            read(game_id)
            page.keyboard.press("Escape")
            cut_off += faults(walk(page, spread(views, 8), PHONE))
        for name, shown in PAGES.items():
            page.evaluate("(name) => { location.hash = name }", name)
            page.locator(shown).first.wait_for()
            read(name)
            if page.locator(".sheet").evaluate("(all) => all.scrollWidth > all.clientWidth"):
                cut_off.append(name)
    assert escaped == {}
    assert cut_off == []


def test_a_new_box_offers_the_browsers_language_and_any_phone_can_change_it(table, phones):
    try:
        with box_pins.served(table, box_pins.QUIET) as box:
            page = phones.open(box.server.port, code=box.address.code, locale="es-ES")
            page.locator(".offered [lang=es]").click()
            expect(page.locator("html")).to_have_attribute("lang", "es")
            page.locator(".seat").first.wait_for()
            expect(page.locator(".offered")).to_have_count(0)

            page.evaluate("location.hash = '#more'")
            page.locator(".page [lang=en]").click()
            expect(page.locator("h1")).to_have_text("More")
            phones.close()
    finally:
        language.set_language(language.ENGLISH)
