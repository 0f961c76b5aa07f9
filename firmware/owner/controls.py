"""All that Check-up and the box's menu may change."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.kit import language
from companion.kit.errors import Refused
from companion.kit.language import say
from firmware.box.joining import Address, Joining
from firmware.box.layout import Sheet, paragraphs
from firmware.box.menus.main import language_row
from firmware.box.requests import Call
from firmware.box.screens import Leave, Menu, Row, Screen
from firmware.owner.approval import Approval, Glass, Progress
from firmware.owner.changed_settings import ChangedSettings
from firmware.owner.screens import InTurn, Notice
from firmware.settings import Settings, SettingsError, changed, value_of
from firmware.wifi.control import News, WifiControl

CHANGEABLE = (
    *("panel.controller", "panel.address", "panel.upside_down", "buzzer.kind", "camera.mains_hz"),
    *("hotspot.enabled", "hotspot.name", "hotspot.password"),
)


class OwnerControls:
    """`apply` and `speak` put a change into effect, and `new_code` signs every phone out."""

    def __init__(
        self,
        kept: ChangedSettings,
        glass: Glass,
        address: Callable[[], Address],
        apply: Callable[[Settings], None],
        speak: Callable[[str], None],
        new_code: Callable[[], None],
    ) -> None:
        self._kept, self._glass, self._address = kept, glass, address
        self._apply, self._speak, self._new_code = apply, speak, new_code
        self.approval = Approval(glass)
        self.wifi: WifiControl | None = None
        """Only an installed box manages its Wi-Fi."""
        self._notice: Screen | None = None
        self._one_change = threading.Lock()
        self.has_a_language = False

    # The settings

    def settings(self) -> dict[str, object]:
        values = {key: value_of(self._kept.settings, key) for key in CHANGEABLE}
        del values["hotspot.password"]
        return values

    def change(self) -> dict[str, str] | None:
        progress = self.approval.progress
        return {"state": progress.state, "text": progress.words()} if progress else None

    def ask_to_set(self, values: Mapping[str, object]) -> None:
        if not values or not values.keys() <= set(CHANGEABLE):
            keys = language.listed(CHANGEABLE)
            raise Refused(say("A phone may change only {keys}.", keys=keys))
        wanted = self._checked(values)
        if not wanted.hotspot.password:
            raise Refused(say("A Wi-Fi password has 8 to 63 letters. Check it."))
        self.approval.ask(
            lambda: " ".join(_question(key, wanted) for key in values), partial(self._set, values)
        )

    def _checked(self, values: Mapping[str, object]) -> Settings:
        try:
            return changed(self._kept.settings, values)
        except SettingsError as error:
            raise Refused(str(error)) from None

    def _set(self, values: Mapping[str, object]) -> None:
        with self._one_change:
            self._kept.change(values)
            self._apply(self._kept.settings)
            if self.wifi:
                self.wifi.reconfigure(self._kept.settings.hotspot)

    # The language, which needs no OK

    def speak(self, code: str) -> None:
        with self._one_change:
            if code in language.languages():
                self._kept.change({"language": code})
            self._speak(code)
            self.has_a_language = True
        self._glass.redraw()

    # The Wi-Fi

    def networks(self) -> dict[str, object] | None:
        return self.wifi.networks() if self.wifi else None

    def ask_to_join(self, name: str, password: str) -> None:
        join = self._wifi().joining(name, password)
        self.approval.ask(lambda: say("Join the Wi-Fi {name}?", name=name), join)

    def ask_to_forget(self, name: str) -> None:
        forget = self._wifi().forgetting(name)
        self.approval.ask(lambda: say("Forget the Wi-Fi {name}?", name=name), forget)

    def _wifi(self) -> WifiControl:
        if self.wifi is None:
            raise Refused(say("Only an installed box manages its Wi-Fi. Use this computer's own."))
        return self.wifi

    def hear(self, news: News) -> None:
        """How a change of network goes. Its end leads on to the way to join."""
        self.approval.progress = Progress(*news)
        if self._notice:
            self._glass.dismiss(self._notice)
        title = partial(say, "Wi-Fi")
        if news.state == "working":
            self._notice = Notice(title, news.words)
        else:
            words = partial(self._with_address, news.words) if news.state == "done" else news.words
            self._notice = InTurn(Notice(title, words), Joining(self._address))
        self._glass.show(self._notice)

    def _with_address(self, words: Callable[[], str]) -> str:
        return f"{words()} {(self._address().url or '').removeprefix('http://')}"

    # The menu

    def rows(self) -> Sequence[Row]:
        rows = [Row("code", say("New table code"), self._confirming_a_new_code)]
        if len(language.languages()) > 1:
            rows.append(language_row(self.speak))
        if self.wifi and not self.wifi.serving:
            rows.append(Row("hotspot", say("Open own Wi-Fi"), self._confirming_the_hotspot))
        return rows

    def _confirming_a_new_code(self) -> Screen:
        def make() -> None:
            self._new_code()
            self._glass.show(Joining(self._address))

        return _confirming(say("New table code"), say("Every phone must join again."), make)

    def _confirming_the_hotspot(self) -> Screen:
        words = say("Phones must change to it.")
        return _confirming(say("Open own Wi-Fi"), words, self._wifi().open_hotspot)


def _confirming(title: str, words: str, act: Callable[[], None]) -> Screen:
    rows = [Row("yes", say("Go on"), partial(Call, act)), Row("no", say("Not now"), _closed)]
    return Menu(Sheet(title, "", paragraphs(words)), rows)


def _closed() -> Leave:
    return Leave.CLOSE


def _question(key: str, wanted: Settings) -> str:
    panel, hotspot = wanted.panel, wanted.hotspot
    buzzers = {
        "none": say("Turn the buzzer off?"),
        "active": say("Use an active buzzer?"),
        "passive": say("Use a passive buzzer?"),
    }
    return {
        "panel.controller": say("Turn this screen off?")
        if panel.controller == "none"
        else say("Is this screen an {kind}?", kind=panel.controller.upper()),
        "panel.address": say("Look for the screen at {address}?", address=f"0x{panel.address:X}"),
        "panel.upside_down": say("Turn the picture over?"),
        "buzzer.kind": buzzers[wanted.buzzer.kind],
        "camera.mains_hz": say("Is the mains {hertz} Hz?", hertz=wanted.camera.mains_hz),
        "hotspot.enabled": say("Open the box's own Wi-Fi when there is no other?")
        if hotspot.enabled
        else say("Never open the box's own Wi-Fi?"),
        "hotspot.name": say("Call the box's own Wi-Fi {name}?", name=hotspot.name),
        "hotspot.password": say("Change the password of the box's own Wi-Fi?"),
    }[key]
