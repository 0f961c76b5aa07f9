"""A game at one state, played on through its own prompts. Each game's tests subclass it."""

from companion.kit.events import spoken
from companion.kit.ledger import Ledger
from companion.kit.orders import Recheck
from companion.play.owed import Owed


class Scene:
    def __init__(self, game, state, log=None):
        """Settles a state that a test has laid out by hand."""
        self.game, self.state, self.log = game, state, log or []
        self._before = None
        if log is None:
            game.settle(state, self.log)

    @property
    def prompt(self):
        return self.game.prompt(self.state)

    @property
    def kind(self):
        return type(self.prompt).__name__.lower()

    @property
    def ids(self):
        return [option.id for option in self.prompt.options]

    @property
    def labels(self):
        return [option.label for option in self.prompt.options]

    @property
    def board(self):
        return self.game.board(self.state)

    @property
    def scenes(self):
        """Those of the last call that changed the state, with check lines for any markers."""
        places = self._before and dict(self.game.unordered(self._before, self.state, self.log))
        log = [*self.log, Recheck(tuple(places or ()))]
        return Owed.for_step(self.game, self.state, log, Ledger()).scenes

    @property
    def checklist(self):
        return [line.text for scene in self.scenes for line in scene.lines]

    @property
    def said(self):
        """All that followed from the last call that changed the state."""
        return [self.game.say(event).full for event in spoken(self.log)]

    def _begin(self):
        self.log, self._before = [], self.game.copy(self.state)

    def give(self, *values):
        """Each is an answer or an option's label. Shambler plays on in between."""
        self._begin()
        self.game.let_shambler_play(self.state, self.prompt, self.log)
        for value in values:
            options = getattr(self.prompt, "options", ())
            if isinstance(value, str) and value not in [option.id for option in options]:
                value = next((option.id for option in options if option.label == value), value)
            self._go_on(*self.game.answer(self.state, value))
        return self

    def correct(self, **board):
        self._begin()
        return self._go_on(*self.game.correct(self.state, board))

    def change(self, change, *arguments, **named):
        """`change` is a function of companion.kit.changes."""
        self._begin()
        return self._go_on(*change(self.game, self.state, *arguments, **named))

    def _go_on(self, state, log):
        self.game.let_shambler_play(state, self.game.prompt(state), log)
        self.state = self.game.copy(state)
        self.log += log
        assert self.game.problems(self.state) == []
        return self
