import re
from pathlib import Path

import cv2
import numpy as np
import pytest

ROOT = Path(__file__).parents[1]
EXAMPLES = re.findall(
    r"## (.+)\n(?:(?!## ).*\n)*?```python\n([^`]+)```", (ROOT / "docs/python.md").read_text()
)
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("example", [code for _, code in EXAMPLES], ids=[t for t, _ in EXAMPLES])
def test_each_python_example_runs_and_prints(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    photo = np.full((480, 640, 3), (60, 110, 40), np.uint8)
    cv2.rectangle(photo, (280, 200), (360, 280), (240, 240, 240), cv2.FILLED)
    for offset in -22, 0, 22:
        cv2.circle(photo, (320 + offset, 240 + offset), 8, (20, 20, 20), cv2.FILLED, cv2.LINE_AA)
    cv2.imwrite("throw.jpg", photo)
    exec(example, {})
    assert capsys.readouterr().out


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
