"""The whole service under a cap of 250 MB, given the largest and the worst of each kind of upload.

It runs on a fake Pi with its camera on and a game on the table. A watcher kills it if it goes past
the cap, as a Pi's kernel would. Each upload is sent by three phones at once.
"""

import contextlib
import gzip
import io
import random
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from companion.saves.export import LONGEST_LINE
from companion.saves.shelf import LARGEST_FILE
from tests.appliance.running import GONE, OnFakePi
from tests.bench.appliance import cpu_seconds, megabytes, unit_environment
from tests.bench.photos import KINDS, save_photo
from vision.photos import BOX_MEGAPIXELS, BOX_PROGRESSIVE_MEGAPIXELS

CAP_MB = 250
AT_ONCE = 3
STEPS = 300
PATIENCE = 900


def photos(folder, phone):
    for kind, (file_format, _, options) in KINDS.items():
        most = (
            BOX_PROGRESSIVE_MEGAPIXELS if "progressive" in options else BOX_MEGAPIXELS[file_format]
        )
        for megapixels in most, 48:
            save_photo(folder / "photo", kind, megapixels)
            content, name = (folder / "photo").read_bytes(), f"{kind}, {megapixels} MP"
            yield f"{name}, of the town", "PUT", "/api/town/draft/photo", content
            revision = at_a_roll(phone)["revision"]
            yield f"{name}, of a throw", "POST", f"/api/camera/photo?revision={revision}", content


def owners_files(phone):
    start, room = b"format = 1\n", LARGEST_FILE - 100
    worst = {
        "one long dotted key": b"a." * (room // 2) + b"a = 1",
        "a dotted key of 20 kB": b"a." * 10_000 + b"a = 1",
        "many headings": b"".join(b"[k%d.a.a]\n" % n for n in range(room // 13)),
        "900 headings": b"".join(b"[k%d.a.a]\n" % n for n in range(900)),
        "many tables": b"[[a]]\n" * (room // 6),
        "deep lists": b"a = " + b"[" * room,
    }
    for file in phone.get("/api/files")["files"]:
        path = f"/api/files/{file['name']}"
        yield f"{file['name']}, its example", "PUT", path, phone.download(f"{path}?example")
        for name, content in worst.items():
            yield f"{file['name']}, {name}", "PUT", path, start + content


def saved_games(phone):
    export = phone.download(f"/api/games/{phone.table()['saved_id']}/export")
    header = gzip.decompress(export).partition(b"\n")[0] + b"\n"
    empty_objects = b'{"step":0,"events":[%b{}]}\n' % (b"{}," * (LONGEST_LINE // 3 - 20))
    for name, content in {
        "a game that was played": export,
        "a line of empty objects": gzip.compress(header + empty_objects),
        "1 GB of zeros, packed": gzip.compress(bytes(10_000_000)) * 100,
        "200 MB of noise": random.Random(1).randbytes(1_000_000) * 200,
    }.items():
        yield f"Import, {name}", "POST", "/api/games/import", content
    whole = phone.download("/api/whole-box")
    for name, content in {
        "this box": whole,
        "a list of contents of 1 GB": zipped(["box.json"], 1000),
        "a game of 1 GB": zipped(game_names(whole)[:1], 1000, beside=whole),
        "a million empty files": zipped(map(str, range(1_000_000)), 0),
    }.items():
        yield f"Restore, {name}", "POST", "/api/whole-box", content


def game_names(whole):
    return [name for name in zipfile.ZipFile(io.BytesIO(whole)).namelist() if "games/" in name]


def zipped(names, megabytes_each, beside=None):
    content, kind = io.BytesIO(), zipfile.ZIP_DEFLATED if megabytes_each else zipfile.ZIP_STORED
    with zipfile.ZipFile(content, "w", kind, compresslevel=1) as archive:
        for name in names:
            with archive.open(name, "w") as file:
                for _ in range(megabytes_each):
                    file.write(b" " * 1_000_000)
        if beside:
            archive.writestr("box.json", zipfile.ZipFile(io.BytesIO(beside)).read("box.json"))
    return content.getvalue()


def at_a_roll(phone):
    view = phone.table()
    rng = random.Random(view["revision"])
    while not (view["prompt"] and view["prompt"]["kind"] == "roll"):
        view = phone.play(view, rng)
    return view


def cap(box):
    with contextlib.suppress(OSError, TypeError):  # It has ended.
        while megabytes(box, "VmHWM") <= CAP_MB:
            time.sleep(0.02)
        box.process.kill()


def send(box, phone, name, *request):
    Path(f"/proc/{box.process.pid}/clear_refs").write_text("5")  # The peak starts again.
    used = cpu_seconds(box)
    try:
        with ThreadPoolExecutor(AT_ONCE) as phones:
            answers = list(phones.map(lambda _: phone.call(*request), range(AT_ONCE)))
    except GONE:
        sys.exit(f"{name}: it went past {CAP_MB} MB, and was killed.")
    status, reply = min(answers, key=lambda answer: answer[0])
    assert all(status < 500 for status, _ in answers), answers
    peak, seconds = megabytes(box, "VmHWM"), (cpu_seconds(box) - used) / AT_ONCE
    figures = f"{peak:4.0f} MB, then {megabytes(box, 'VmRSS'):.0f}{seconds:6.2f} s"
    print(f"{name:<52}{figures}  {status} {reply.get('error', '')[:60]}", flush=True)
    return peak


def main(folder, kinds):
    on_a_pi = {"set_up": "fit_camera", "env": unit_environment(folder)}
    with OnFakePi(folder, "--camera", "picamera", **on_a_pi) as compiling:
        compiling.phone()
    with OnFakePi(folder, "--camera", "picamera", **on_a_pi) as box:
        phone, rng = box.phone(PATIENCE), random.Random(1)
        box.lay([("white", 1)] * 5)
        view = phone.start("zombie-risk", tracking="full")
        for _ in range(STEPS):
            view = phone.play(view, rng)
        print(f"At rest: {megabytes(box, 'VmRSS'):.0f} MB", flush=True)
        threading.Thread(target=cap, args=[box], daemon=True).start()
        uploads = {
            "files": owners_files(phone),
            "games": saved_games(phone),
            "photos": photos(folder, phone),
        }
        peaks = [send(box, phone, *each) for kind in kinds or uploads for each in uploads[kind]]
        print(f"The highest of {len(peaks)}: {max(peaks):.0f} MB, under a cap of {CAP_MB} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
