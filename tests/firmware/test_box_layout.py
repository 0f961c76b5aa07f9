"""Nothing is cut off, in words or in pixels."""

import re

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.box.drawing import BODY, drawn
from firmware.box.joining import Address, Joining
from firmware.box.layout import (
    COLUMNS,
    LINES,
    Big,
    BigDice,
    Line,
    Listed,
    Listing,
    Page,
    Sheet,
    fitted,
    paged,
    paragraphs,
    percent,
)
from firmware.box.requests import ShutDown
from firmware.box.screens import Leave, Menu, Pile, Row
from firmware.parts import Press
from tests.firmware.box_desk import check_fit, holds, squeezed
from tests.firmware.box_glass import LARGE, find, shows

words = st.lists(st.text("abcÉЖ-.1", min_size=1, max_size=26), min_size=1, max_size=7).map(" ".join)
rows = st.lists(st.builds(Listed, words, st.just("") | words), min_size=1, max_size=6)
listings = rows.flatmap(lambda r: st.builds(Listing, st.just(tuple(r)), st.integers(0, len(r) - 1)))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    words,
    st.lists(words, max_size=4),
    st.none() | st.just(Big("12")) | listings,
)
def test_every_letter_of_any_sheet_is_on_some_page(title, text, control):
    pages = fitted(Sheet(title, "72%", paragraphs(*text), control))

    check_fit(pages)
    assert holds(pages, title, "title", "group")
    assert holds(pages, " ".join(text), "plain")
    if isinstance(control, Listing):
        assert holds(pages, " ".join(control.rows[control.cursor]), "chosen", "plain")


def test_no_sentence_breaks_across_pages():
    sentences = [f"Sentence {n} is {'long ' * n}enough." for n in range(12)]
    pages = [
        squeezed(*(line.text for line in page)) for page in paged(paragraphs(" ".join(sentences)))
    ]
    assert all(any(sentence in page for page in pages) for sentence in sentences)


def test_a_sentence_of_six_lines_has_a_page_to_itself():
    sentence = (
        "Four zombies that stand side by side, one of them at a barricade, break it when their "
        "next turn begins."
    )
    pages = fitted(Sheet("Rules", "", paragraphs("Before.", sentence)))
    check_fit(pages)
    assert [squeezed(*(line.text for line in page.lines)) for page in pages] == [
        "Before.",
        sentence,
    ]
    assert shows(drawn(pages[1]), "Four")


def test_each_page_of_a_long_list_says_what_the_list_is_for():
    places = [f"{letter}. Australia" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    pages = paged(paragraphs(f"+3 each: {', '.join(places)}."))
    told = [re.fullmatch(r"\+3 each: (.*)\.", line.text)[1] for [line] in pages]
    assert len(told) > 1
    assert ", ".join(told) == ", ".join(places)


@pytest.mark.parametrize("end", ["3 v 2", "W. Europe", "7 zombies", "Z 12"])
def test_what_belongs_together_shares_a_line(end):
    [page] = fitted(Sheet("", text=paragraphs(f"Purge the island: {end}")))
    assert [line.text for line in page.lines] == ["Purge the island:", end]


def test_the_second_line_of_a_row_is_set_in():
    rows = Listed("Control Observatory and Graveyard"), Listed("Control Town Dump")
    [page] = fitted(Sheet("Ann", control=Listing(rows, 1)))
    assert [line.text[:5] for line in page.lines] == ["Contr", " and ", "Contr"]


def test_a_long_question_is_read_on_pages_that_only_a_press_turns():
    text = paragraphs(*(f"Line {n}" for n in range(8)))
    pile = Pile(Menu(Sheet("Ann", "", text), [Row("", "Peru", ShutDown)]))
    assert pile.page().words() == "Ann\nOK›\nLine 0\nLine 1\nLine 2\nLine 3\nLine 4"
    assert pile.press(Press.OK) is None
    assert pile.page().words() == "Ann\nLine 5\nLine 6\nLine 7\n[Peru]"
    assert pile.press(Press.OK) == ShutDown()


@pytest.mark.parametrize("chosen", range(LINES))
@pytest.mark.parametrize("style", ["plain", "news", "row"])
def test_a_full_page_is_drawn_whole_and_no_text_straddles_row_16(style, chosen):
    texts = [f"{n}gj".center(COLUMNS, "W") for n in range(LINES)]
    lines = tuple(Line(text, "chosen" if n == chosen else style) for n, text in enumerate(texts))
    picture = drawn(Page("Mjgy" * 4, "100%", lines, scroll=(chosen, LINES)))

    for text in ("Mjgy" * 4, "100%"):
        assert 0 <= find(picture, text)[0] <= BODY - 10
    for text in texts:
        assert BODY <= find(picture, text)[0] <= picture.height - 10


def test_large_numbers_and_dice_are_drawn_whole_under_a_full_question():
    question = paragraphs("one", "two", "three")
    picture = drawn(Page("Ann", "", question, Big("◂ 99999 ▸")))
    assert shows(picture, "one two three")
    assert find(picture, "99999", LARGE)[0] <= picture.height - 20

    dice = np.array(drawn(Page("", "", (), BigDice(((6, 6, 6), (6, 6, 6)), 5))))[BODY:]
    assert not dice[:, [0, -1]].any()


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(face):
    for page in (Page("", hands=((face,),)), Page("", big=BigDice(((face,),), 0))):
        dark = ~np.array(drawn(page))[0 if page.hands else BODY :]
        patches, _ = cv2.connectedComponents(np.pad(dark, 1, constant_values=1).astype(np.uint8))
        assert patches - 2 == face  # one is the dark around the die, and one all that is lit


def test_only_a_certainty_reads_0_or_100():
    chances = [None, 0, 0.001, 0.724, 0.999, 1]
    assert [percent(chance) for chance in chances] == ["", "0%", "1%", "72%", "99%", "100%"]


def join_pages(address):
    screen, pages = Joining(lambda: address), []
    while True:
        pages += fitted(screen.sheet())
        if screen.ok() is Leave.CLOSE:
            check_fit(pages)
            return pages


def scanned(page):
    glass = np.array(drawn(page).convert("L").resize((1024, 512), 0))
    return cv2.QRCodeDetector().detectAndDecode(np.pad(glass, 40))[0]


def test_the_longest_usual_address_its_qr_code_and_the_table_code_share_one_page():
    [page] = join_pages(Address("BRAINS", "http://192.168.178.123:65535"))
    assert scanned(page) == "http://192.168.178.123:65535/?code=BRAINS"
    assert shows(drawn(page), "192.168.178.123:65535")
    assert find(drawn(page), "BRAINS", LARGE) == [BODY]


def test_a_long_code_or_address_is_shown_whole_after_its_qr_code():
    address = Address("a long & odd table code", "http://[fd00:1234:5678::abcd]:8080")
    qr, page = join_pages(address)
    assert scanned(qr).endswith("/?code=a%20long%20%26%20odd%20table%20code")
    assert holds([page], "[fd00:1234:5678::abcd]:8080 Table code: " + address.code, "plain")


def test_a_hotspot_is_joined_before_the_table():
    qr, named, join = join_pages(Address("KXTR", "http://10.42.0.1", ("Zed;1", "braaains")))
    assert scanned(qr) == r"WIFI:T:WPA;S:Zed\;1;P:braaains;;"
    assert re.search("Zed;1.*braaains", squeezed(named.words()))
    assert scanned(join) == "http://10.42.0.1/?code=KXTR"
