"""Keeps the box within reach of phones: on a network that it knows, or else on its own.

One radio cannot do both at once, so one thread does all that touches it.
"""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from companion.kit.errors import NotFound, Refused
from companion.kit.language import say
from firmware.network import HOTSPOT_ADDRESS, lan_address
from firmware.settings import HotspotSettings
from firmware.wifi import network_manager
from firmware.wifi.network_manager import Failure, Radio, Seen, Unavailable

LOOK_SECONDS = 2.0
AT_START = 45
"""Seconds with no network before the hotspot opens. A known one is usually joined in ten."""
KNOWING_NONE = 10
AFTER_A_LOSS = 120
"""A router that hiccups in mid-game must not cost the phones their network."""
UNUSED = 600
"""After so long with no phone on the hotspot, it looks whether a known network is back."""
SCAN_AGAIN = 15
LONGEST_NAME = 32

log = logging.getLogger(__name__)

Job: TypeAlias = Callable[[Radio], None]


class News(NamedTuple):
    state: Literal["working", "done", "failed"]
    words: Callable[[], str]


class WifiControl:
    """`tell` hears how each change that was asked for goes. `has_phones` is asked often."""

    def __init__(
        self,
        hotspot: HotspotSettings,
        tell: Callable[[News], None],
        has_phones: Callable[[], bool],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._hotspot, self._tell, self._has_phones, self._clock = hotspot, tell, has_phones, clock
        self.serving: tuple[str, str] | None = None
        """The name and password of the hotspot, while it is open."""
        self._seen: dict[bytes, Seen] = {}
        self._scanned_at = -math.inf
        self._used_at = self._offline_since = clock()
        self._patience: float | None = None
        """None until NetworkManager has answered. At boot it may start after the service."""
        self._problem = ""
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()

    def start(self) -> None:
        threading.Thread(target=self._run, name="wifi", daemon=True).start()

    def close(self) -> None:
        """The network stays as it is, so that phones outlast a restart of the service."""
        self._jobs.put(None)

    # What a phone may ask. Each change is checked at once, and given as something to do later.

    def networks(self) -> dict[str, object] | None:
        """None where there is no radio."""
        try:
            with network_manager.radio() as radio:
                in_use, known = radio.in_use(), radio.known()
                if in_use and not in_use.is_hotspot:
                    self._note_seen(radio)
        except Unavailable:
            return None
        if not self.serving and self._clock() - self._scanned_at > SCAN_AGAIN:
            self._scanned_at = self._clock()
            self._jobs.put(self._scan)
        seen = sorted(self._seen.values(), key=lambda each: -each.strength)
        return {
            "in_use": _name(in_use.ssid) if in_use else None,
            "is_hotspot": bool(in_use and in_use.is_hotspot),
            "known": sorted({_name(each.ssid) for each in known}),
            "seen": [
                {"name": _name(each.ssid), "strength": each.strength, "security": each.security}
                for each in seen
            ],
        }

    def joining(self, name: str, password: str) -> Callable[[], None]:
        """With no password, a network that is known is joined with the one that it has."""
        known = self._known(name)
        seen = next((each for each in self._seen.values() if _name(each.ssid) == name), None)
        if known and not password:
            return self._changing(name, lambda radio: radio.rejoin(known[0].path))
        ssid, security = (seen.ssid, seen.security) if seen else (name.encode(), None)
        if not 0 < len(ssid) <= LONGEST_NAME:
            raise Refused(say("A network's name has 1 to 32 letters. Check it."))
        if security == "other":
            raise Refused(say("The box cannot join that kind of network. Use its own Wi-Fi."))
        if security == "open":
            password = ""
        elif (password or security) and not _could_be_a_password(password):
            raise Refused(say("A Wi-Fi password has 8 to 63 letters. Check it."))
        return self._changing(name, lambda radio: radio.join(ssid, password, security))

    def forgetting(self, name: str) -> Callable[[], None]:
        if not (known := self._known(name)):
            raise NotFound(say("The box does not know that network. Pick one from its list."))

        def forget(radio: Radio) -> None:
            in_use = radio.in_use()
            for each in known:
                radio.forget(each.path)
            if in_use and in_use.path in {each.path for each in known}:
                self._note_seen(radio)
                if not self._join_a_known_one(radio) and self._hotspot.enabled:
                    self._open(radio)
            self._tell(News("done", lambda: say("The box has forgotten {name}.", name=name)))

        return lambda: self._ask(lambda: say("Forgetting {name}...", name=name), forget)

    def open_hotspot(self) -> None:
        """Whatever the settings say: some networks keep their guests from reaching each other."""

        def open_now(radio: Radio) -> None:
            if not self.serving:
                self._scan(radio)
            self._open(radio)
            self._tell(News("done", lambda: say("The box's own Wi-Fi is open.")))

        self._ask(lambda: say("Opening the box's own Wi-Fi..."), open_now)

    def reconfigure(self, hotspot: HotspotSettings) -> None:
        before, self._hotspot = self._hotspot, hotspot
        if hotspot == before or not self.serving:
            return
        if before.enabled and not hotspot.enabled:
            self._jobs.put(self._stop_serving)
        else:
            self.open_hotspot()

    def _known(self, name: str) -> list[network_manager.Known]:
        try:
            with network_manager.radio() as radio:
                return [each for each in radio.known() if _name(each.ssid) == name]
        except Unavailable:
            raise Refused(_no_radio()) from None

    def _changing(self, name: str, join: Callable[[Radio], Failure | None]) -> Callable[[], None]:
        def change(radio: Radio) -> None:
            before, self.serving = radio.in_use(), None
            try:
                failure = join(radio)
            except Exception:
                self._patience = 0
                raise
            if failure is None:
                self._tell(News("done", lambda: say("The box is on {name}.", name=name)))
                return
            log.warning("A network could not be joined: %s.", failure.name.lower())
            is_back = before and not before.is_hotspot and radio.rejoin(before.path) is None
            is_alone = self._hotspot.enabled and not (is_back or lan_address())
            if is_alone or (before and before.is_hotspot):
                self._open(radio)
            self._tell(News("failed", lambda: _why_not(failure, name)))

        return lambda: self._ask(lambda: say("Joining {name}...", name=name), change)

    def _ask(self, doing: Callable[[], str], job: Job) -> None:
        def told(radio: Radio) -> None:
            is_done = False
            try:
                job(radio)
                is_done = True
            finally:
                if not is_done:
                    self._tell(News("failed", _no_radio))

        self._tell(News("working", doing))
        self._jobs.put(told)

    # The thread

    def _run(self) -> None:
        is_open = self.work(0)
        while is_open:
            is_open = self.work(LOOK_SECONDS)

    def work(self, seconds: float) -> bool:
        """Does the next job, or else whatever is due once the time is up. False once closed."""
        try:
            job = self._jobs.get(timeout=seconds)
        except queue.Empty:
            if (job := self._due()) is None:
                return True
        if job is None:
            return False
        try:
            with network_manager.radio() as radio:
                job(radio)
        except Unavailable as error:
            if job != self._take_over and str(error) != self._problem:
                log.warning("The Wi-Fi cannot be managed. %s", error)
                self._problem = str(error)
        except Exception:
            log.exception("The Wi-Fi could not be changed.")
        return True

    def _due(self) -> Job | None:
        now, address = self._clock(), lan_address()
        if self.serving and address != HOTSPOT_ADDRESS:
            self.serving = None
        if self._patience is None and now - self._offline_since < AT_START:
            return self._take_over
        if self._has_phones() or not self.serving:
            self._used_at = now
        if now - self._used_at >= UNUSED:
            self._used_at = now
            return self._look_for_home
        if address:
            self._offline_since, self._patience = now, AFTER_A_LOSS
            return None
        patience = AT_START if self._patience is None else self._patience
        if self._hotspot.enabled and now - self._offline_since >= patience:
            self._offline_since, self._patience = now, AT_START
            return self._open_if_still_alone
        return None

    def _take_over(self, radio: Radio) -> None:
        """The hotspot may be open already, from before a restart and with other settings."""
        self._patience = AT_START if radio.known() else KNOWING_NONE
        if (in_use := radio.in_use()) and in_use.is_hotspot:
            found = _name(in_use.ssid), radio.password_of(in_use.path)
            if found == (self._hotspot.name, self._hotspot.password):
                self.serving = found
            else:
                self._open(radio)

    def _open_if_still_alone(self, radio: Radio) -> None:
        self._scan(radio)
        if not lan_address():
            self._open(radio)

    def _look_for_home(self, radio: Radio) -> None:
        if radio.known():
            self._stop_serving(radio)
            self._scan(radio)
            if not self._join_a_known_one(radio):
                self._open(radio)

    def _join_a_known_one(self, radio: Radio) -> bool:
        near = [known for known in radio.known() if known.ssid in self._seen]
        best = max(near, key=lambda known: self._seen[known.ssid].strength, default=None)
        return best is not None and radio.rejoin(best.path) is None

    def _open(self, radio: Radio) -> None:
        self.serving = None
        wanted = self._hotspot.name, self._hotspot.password
        if radio.serve(*wanted):
            raise Unavailable("The hotspot did not open. See why with: sudo shambler doctor")
        self.serving, self._used_at, self._problem = wanted, self._clock(), ""

    def _stop_serving(self, radio: Radio) -> None:
        self.serving = None
        radio.stop_serving()

    def _scan(self, radio: Radio) -> None:
        if not self.serving:
            radio.scan()
            self._note_seen(radio)

    def _note_seen(self, radio: Radio) -> None:
        """While the hotspot is open, the list is the one from just before."""
        if not self.serving:
            weakest_first = sorted(radio.seen(), key=lambda each: each.strength)
            own = self._hotspot.name.encode()
            self._seen = {each.ssid: each for each in weakest_first if each.ssid != own}


def _name(ssid: bytes) -> str:
    """A name is any 32 bytes. One that is not UTF-8 is still told from the others."""
    return ssid.decode(errors="backslashreplace")


def _could_be_a_password(password: str) -> bool:
    is_key = len(password) == 64 and set(password.lower()) <= set("0123456789abcdef")
    return is_key or (8 <= len(password.encode()) <= 63 and "\0" not in password)


def _no_radio() -> str:
    return say("The box cannot change its Wi-Fi. Check-up says why.")


def _why_not(failure: Failure, name: str) -> str:
    match failure:
        case Failure.PASSWORD:
            return say("{name} refused the password. Type it again.", name=name)
        case Failure.NOT_FOUND:
            return say("The box cannot find {name}. Check the name, or move nearer.", name=name)
        case Failure.NO_ADDRESS:
            return say("{name} gave the box no address. Restart its router.", name=name)
        case Failure.OTHER:
            return say("The box could not join {name}. Check the password.", name=name)
