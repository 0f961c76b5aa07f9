import pickle
import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from companion.kit.answers import checked, random_answer
from companion.kit.prompts import (
    DONE,
    LEAVE_TO_SHAMBLER,
    Allocate,
    Choice,
    Dice,
    Item,
    Notice,
    Number,
    Option,
    Roll,
)
from companion.play.view import Scene, View
from firmware.box.menus.looking import Lookups
from firmware.box.model import Box
from firmware.box.presses import presses, route
from firmware.box.requests import Answer, NameDie, Next
from firmware.parts import Press
from tests.firmware.box_desk import ADDRESS, check_fit

ASK = {"text": "Which?", "actor": "Ann"}
ZONES = tuple(Option(f"z{n}", f"Zone {n}", f"Land {n // 7}", max=9) for n in range(42))


def box_at(prompt, **more):
    box = Box(View(revision=0), Lookups({}, list, list, lambda _: [], list, lambda: ADDRESS))
    scenes = [Scene(prompt.checklist)] if prompt.checklist else []
    view = View(revision=1, serial=1, game="any", prompt=prompt, scenes=scenes, **more)
    box.see(replace(view, checklist=prompt.checklist), 0.0)
    return box


def asked_for(box, presses):
    """The table would take each Next."""
    asked = []
    for press in presses:
        asked.append(request := box.press(press, 1.0))
        if isinstance(request, Next):
            view = box.view
            box.done(replace(view, serial=view.serial + 1, scenes_done=request.through + 1), 1.0)
            asked[-1] = None
    return asked


def random_prompt(rng):
    groups = ["", *"ABCDE"[: rng.randint(0, 5)]]
    options = tuple(
        Option(
            f"o{n}",
            f"Option {n}",
            rng.choice(groups),
            max=rng.choice([1, 1, 3, 12]),
            rare=rng.random() < 0.1,
            drastic=rng.random() < 0.1,
        )
        for n in range(rng.choice([2, 3, 8, 42]))
    )
    items = tuple(Item(f"Item {n}", scene=0) for n in range(rng.choice([0, 0, 3, 11])))
    ask = {**ASK, "checklist": items, "suggests": rng.random() < 0.8}
    room = sum(option.max for option in options)
    most = rng.choice([room, rng.randint(1, min(room, 15))])
    total = {"options": options, "min": rng.choice([0, 1, most]), "max": most}
    default = random_answer(Allocate(**ask, **total, default={}), rng)
    sides = [
        Dice(f"Side {n}", rng.randint(1, 2), rng.randint(2, 6)) for n in range(rng.randint(1, 3))
    ]
    prompts = [
        Notice(**ask),
        Number(**ask, min=2, max=30, default=rng.randint(2, 30)),
        Choice(**ask, options=options, default=rng.choice(options).id),
        Allocate(**ask, **total, default=default),
        Allocate(
            **ask, options=ZONES[: rng.randint(1, 6)], min=1, max=9, default={"z0": 1}, level=True
        ),
        Roll(**ask, dice=tuple(sides), options=options, default=rng.choice([None, "o1"])),
    ]
    return rng.choice(prompts)


@pytest.mark.parametrize("seed", range(4))
def test_any_legal_answer_is_given_by_exactly_the_presses_counted(seed):
    rng = random.Random(seed)
    for _ in range(60):
        prompt = random_prompt(rng)
        default = getattr(prompt, "default", None)
        value = default if default and rng.random() < 0.2 else random_answer(prompt, rng)
        if getattr(prompt, "level", False) and max(value.values()) == 1:
            value = {option.id: 1 for option in prompt.options}
        box = box_at(prompt)

        asked = asked_for(box, route(prompt, value))

        assert asked == [None] * (presses(prompt, value) - 1) + [Answer(checked(prompt, value))]
        check_fit([box.page()])


def test_counts_that_a_player_can_check():
    zones = Choice(**ASK, options=(*ZONES, Option(DONE, "End")), default="z20")
    armies = Allocate(**ASK, options=ZONES, min=5, max=5, default={"z20": 5})
    throw = Roll(**ASK, dice=(Dice("Ann", 1, 3), Dice("Bo", 1, 2)))

    assert presses(zones, "z20") == presses(armies, {"z20": 5}) == 1
    assert presses(zones, "z19") == 4  # to its land, OK, back one from the likely zone, OK
    assert presses(armies, {"z0": 5}) == 4  # to its land, OK, OK on the zone, OK on all five
    assert presses(Number(**ASK, min=1, max=40, default=40), 1) == 2
    assert presses(throw, LEAVE_TO_SHAMBLER.id) == 2
    assert presses(throw, [[1, 1, 1], [6, 2]]) == 8


def test_no_zone_of_42_is_more_than_nine_presses_from_taking_all_the_armies():
    armies = Allocate(**ASK, options=ZONES, min=5, max=5, default={"z20": 5})
    assert max(presses(armies, {zone.id: 5}) for zone in ZONES) == 9


@pytest.mark.parametrize(
    "prompt",
    [
        Choice(**ASK, options=ZONES[:3], default="z0", suggests=False),
        Choice(**ASK, options=(Option("win", "Win", drastic=True), *ZONES[:3]), default="win"),
        Number(**ASK, min=1, max=9, default=1, suggests=False),
        Allocate(**ASK, options=ZONES, min=3, max=3, default={"z0": 3}, suggests=False),
        Allocate(**ASK, options=ZONES[:2], min=0, max=18, default={"z0": 3}, suggests=False),
    ],
)
def test_ok_alone_never_records_a_guess(prompt):
    box = box_at(prompt)
    assert [box.press(Press.OK, 1.0) for _ in range(5)] == [None] * 5


def test_the_last_count_is_offered_but_one_press_does_not_record_it():
    prompt = Number(**ASK, min=1, max=29, default=12, suggests=False)
    box = box_at(prompt)
    assert "◂ 12? ▸" in box.page().words()
    assert asked_for(box, [Press.OK, Press.OK]) == [None, Answer(12)]
    assert asked_for(box_at(prompt), [Press.NEXT, Press.OK]) == [None, Answer(13)]


def test_ok_cannot_pass_a_page_of_a_checklist_unseen():
    items = tuple(Item(f"Zone {n}: {n}", scene=0) for n in range(12))
    notice = Notice(**ASK, checklist=items)
    box, seen = box_at(notice), []
    for press in route(notice, None):
        seen += [line.text for line in box.page().lines]
        asked_for(box, [press])
    assert seen == ["Which?", *(item.text for item in items)]


def test_the_simulator_can_send_it_to_another_core_cheaply():
    assert pickle.loads(pickle.dumps(presses)) is presses
    loaded = "import sys, firmware.box.presses; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", loaded], text=True).split()
    assert not {"cv2", "numpy", "PIL", "flask", "gpiozero"} & set(modules)


def test_the_tray_s_question_comes_before_a_verdict_that_was_left_open():
    owed = tuple(Item(f"Take off {n}", scene=0) for n in range(5))
    box = box_at(Roll(**ASK, checklist=owed, dice=(Dice("Ann", 1, 1),)))
    tray = {"text": "Is that a 4?", "dice": [[{"face": 4, "sure": False}]]}
    box.see(replace(box.view, serial=2, status={"tray": tray}), 0.0)
    assert box.press(Press.OK, 1.0) == NameDie(4)
