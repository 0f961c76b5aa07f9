"""The buttons, buzzer and panel as one: real on a Pi, and on mock pins and in memory elsewhere."""

from collections.abc import Callable

from firmware.drivers.buttons import Buttons
from firmware.drivers.buzzer import Buzzer
from firmware.drivers.panel import Panel
from firmware.drivers.pins import Pins
from firmware.parts import Press, on_a_pi
from firmware.settings import Settings


class Hardware:
    """Opens whatever is missing or broken. `on_fault` is called when `faults` has changed.

    Both callbacks come from the drivers' threads, perhaps before this returns.
    """

    def __init__(
        self,
        settings: Settings,
        deliver: Callable[[Press], None],
        on_fault: Callable[[], None] = lambda: None,
    ) -> None:
        self.real = on_a_pi()
        self._settings, self._on_fault = settings, on_fault
        self.pins = Pins(self.real)
        self.buttons = Buttons(settings.buttons, self.pins, deliver, on_fault)
        self.buzzer = Buzzer(settings.buzzer, self.pins, on_fault)
        self.panel = Panel(settings.panel, self.real, on_fault)

    def reconfigure(self, settings: Settings) -> None:
        """For the panel and the buzzer. The buttons keep their pins."""
        before, self._settings = self._settings, settings
        self.panel.reconfigure(settings.panel)
        if settings.buzzer != before.buzzer:
            self.buzzer.close()
            self.buzzer = Buzzer(settings.buzzer, self.pins, self._on_fault)
            self._on_fault()
            self.buzzer.play()

    def faults(self) -> dict[str, str]:
        parts = {"buttons": self.buttons, "buzzer": self.buzzer, "panel": self.panel}
        return {name: fault for name, part in parts.items() if (fault := part.fault)}

    def close(self) -> None:
        self.buttons.close()
        self.buzzer.close()
        self.panel.close()
        self.pins.close()
