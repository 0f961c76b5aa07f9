"""Writes the types of what the box sends, for the pages' scripts: `python -m tools.write_types`.

`make lint-js` runs it, and git ignores what it writes, so the types cannot fall behind the structs.
"""

import json
from pathlib import Path

from msgspec import inspect

from companion.kit.corrections import Fix
from companion.kit.language import Phrase
from companion.kit.odds import Odds
from companion.play.catalogue import Catalogue
from companion.play.view import View
from companion.reports.history import History
from companion.reports.recap import Recap
from companion.saves.records import Saved
from companion.saves.whole_box import Restored
from firmware.camera.status import TrayStatus
from web.reports import Help

SENT = View, Fix, Catalogue, Help, Saved, Restored, History, Recap, Odds, TrayStatus
FILE = Path(__file__).parents[1] / "web" / "static" / "sent.d.ts"
PLAIN = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


class Declarations:
    """An interface for each struct that `named` has met."""

    def __init__(self) -> None:
        self.names: dict[type, str] = {}
        self.interfaces: list[str] = []

    def named(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType() if kind.cls is Phrase:  # It is sent in words.
                return "string"
            case inspect.StructType():
                return self.names.get(kind.cls) or self._declare(kind)
            case inspect.Metadata():
                return self.named(kind.type)
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(self.named, kind.types)))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.EnumType():
                return " | ".join(json.dumps(member.value) for member in kind.cls)
            case inspect.CollectionType():
                return f"Array<{self.named(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(self.named, kind.item_types))}]"
            case inspect.NamedTupleType():
                return f"[{', '.join(self.named(field.type) for field in kind.fields)}]"
            case inspect.DictType():
                return f"Record<string, {self.named(kind.value_type)}>"
        return PLAIN[type(kind)]

    def _declare(self, struct: inspect.StructType) -> str:
        name = struct.cls.__name__
        while name in (*self.names.values(), "Number", "Record", "Array"):
            name += "_"
        self.names[struct.cls] = name
        omits = struct.cls.__struct_config__.omit_defaults
        fields = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct.tag_field else []
        for field in struct.fields:
            mark = "?" if omits and not field.required else ""
            fields.append(f"{field.encode_name}{mark}: {self.named(field.type)}")
        self.interfaces.append(f"export interface {name} {{ {'; '.join(fields)} }}\n")
        return name


if __name__ == "__main__":
    declarations = Declarations()
    for sent in inspect.multi_type_info(SENT):
        declarations.named(sent)
    FILE.write_text("// Written by tools/write_types.py.\n" + "".join(declarations.interfaces))
