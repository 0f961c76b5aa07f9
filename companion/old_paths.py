"""Modules that have moved since a release. Importing an old path gives the module itself."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "companion.answers": "companion.kit.answers",
    "companion.battle_kinds": "companion.reports.battle_kinds",
    "companion.chance": "companion.kit.chance",
    "companion.combat": "companion.kit.combat",
    "companion.corrections": "companion.kit.corrections",
    "companion.errors": "companion.kit.errors",
    "companion.events": "companion.kit.events",
    "companion.export": "companion.saves.export",
    "companion.fairness": "companion.reports.fairness",
    "companion.game": "companion.kit.game",
    "companion.history": "companion.reports.history",
    "companion.maps": "companion.kit.maps",
    "companion.odds": "companion.kit.odds",
    "companion.owner_files": "companion.kit.owner_files",
    "companion.position": "companion.play.position",
    "companion.prompts": "companion.kit.prompts",
    "companion.pvz_skirmish.horde": "companion.pvz_skirmish.bots.horde",
    "companion.pvz_skirmish.outlook": "companion.pvz_skirmish.bots.outlook",
    "companion.pvz_town.maps.draft": "web.town_draft",
    "companion.recap": "companion.reports.recap",
    "companion.seating": "companion.kit.seats",
    "companion.setup": "companion.kit.setup",
    "companion.simulate": "companion.reports.simulate",
    "companion.table": "companion.play.table",
    "companion.view": "companion.play.view",
    "companion.words": "companion.kit.words",
    "companion.zombie_plague.bot": "companion.zombie_plague.bots",
    "companion.zombie_plague.showing": "companion.zombie_plague.board",
    "companion.zombie_risk.rules": "companion.zombie_risk.options",
}


class OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        """Python hands the importer whatever this leaves in `sys.modules`."""
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])
