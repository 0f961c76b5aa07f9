import random

from companion.kit.news import News, Told, Weight, bulletin_of, headline_of
from companion.kit.words import Words


def told(weight, text, *news):
    return Told(News(weight, *news), Words(text, f"{text}."))


def falls(zone):
    return told(Weight.LOSS, f"{zone} falls", zone, "{names} fall")


def lines(*events):
    return [line.words.short for line in headline_of(events)]


VERDICT, CARD = told(Weight.VERDICT, "Bob -2"), told(Weight.CARD, "Ann draws Ammo")
WARNING = told(Weight.WARNING, "The door is giving")
MOVES = [told(Weight.MOVE, f"Move {n}") for n in range(5)]


def test_the_heaviest_three_stay_in_their_order_and_no_detail_does():
    assert lines(CARD, *MOVES, VERDICT) == ["Ann draws Ammo", "Move 4", "Bob -2"]
    assert lines(told(Weight.DETAIL, "Counted"), VERDICT) == ["Bob -2"]


def test_alike_events_share_a_line_only_where_they_must():
    assert lines(falls("Ural"), falls("Siam")) == ["Ural falls", "Siam falls"]
    five = [falls(zone) for zone in ("Ural", "Siam", "Peru", "Congo", "Japan")]
    assert lines(VERDICT, *five) == ["Bob -2", "Ural, Siam and 3 more fall"]


def test_heavier_news_of_a_subject_displaces_lighter():
    assert lines(told(Weight.MOVE, "Ural is attacked", "Ural"), falls("Ural")) == ["Ural falls"]


def test_a_verdict_a_card_a_loss_and_a_warning_always_make_it():
    rng = random.Random(1)
    for _ in range(200):
        vital = rng.sample([VERDICT, CARD, WARNING, falls("Ural")], rng.randint(1, 4))
        events = [*vital, *rng.sample(MOVES, rng.randint(0, 5))]
        rng.shuffle(events)
        headline = lines(*events)
        assert len(headline) <= 3
        assert all(each.words.short in " ".join(headline) for each in vital)


def test_a_bulletin_varies_with_the_step_and_falls_back_on_the_headline():
    lost = told(Weight.LOSS, "Ural falls", "Ural", "", ("Ural is gone.", "Ural has gone dark."))
    heard = {tuple(bulletin_of([VERDICT, lost], step)) for step in range(20)}
    assert heard == {("Bob -2.", "Ural is gone."), ("Bob -2.", "Ural has gone dark.")}
