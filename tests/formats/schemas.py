"""What a game stores, as JSON Schema, and whether one schema reads all that another wrote."""

import msgspec

from companion.kit.ledger import Ledger
from companion.saves.records import Given

UPPER_LIMITS = ("maximum", "maxLength", "maxItems", "maxProperties")
LOWER_LIMITS = ("minimum", "minLength", "minItems", "minProperties")


def schema_of(game):
    state = game.start(game.setup(game.colours[:2]))[0]
    kinds = [type(state), Given, Ledger, *game.events]
    (state, given, ledger, *events), structs = msgspec.json.schema_components(
        kinds, ref_template="{name}"
    )
    roots = {"state": state, "given": given, "ledger": ledger, "event": {"anyOf": events}}
    return _bare({"roots": roots, "structs": dict(sorted(structs.items()))})


def _bare(schema, is_fields=False):
    """Without the words, which may change freely."""
    if isinstance(schema, list):
        return [_bare(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: _bare(value, key == "properties" and not is_fields)
        for key, value in schema.items()
        if is_fields or key not in ("description", "title", "default", "discriminator")
    }


def unreadable(now, then, *, is_upgraded=False):
    """Each thing that `then` could store and `now` cannot read. Classes' names play no part."""
    seen = {}

    def cases(schema, kind):
        if "anyOf" in kind:
            return [case for each in kind["anyOf"] for case in cases(schema, each)]
        if "$ref" in kind:
            return [schema["structs"][kind["$ref"]] | {"name": kind["$ref"]}]
        return [{"enum": [each]} for each in kind["enum"]] if "enum" in kind else [kind]

    def compare(new, old, path):
        found = []
        for case in cases(then, old):
            matches = [each for each in cases(now, new) if _is_same_sort(each, case)]
            what = _tag(case) or case.get("enum") or case.get("type", "anything")
            found += compare_case(matches[0], case, path) if matches else [f"{path} lost {what}"]
        return found

    def compare_case(new, old, path):
        if not new:
            return []
        if "name" in old:
            if seen.setdefault((new.get("name"), old["name"]), path) is not path:
                return []
            path = old["name"]
        found = [f"{path} has a tighter {key}" for key in _tighter(new, old)]
        for key in "items", "additionalProperties":
            if isinstance(old.get(key), dict):
                found += compare(new.get(key) or {}, old[key], path)
        for pair in zip(new.get("prefixItems", ()), old.get("prefixItems", ()), strict=False):
            found += compare(*pair, path)
        for field, kind in old.get("properties", {}).items():
            if field in new.get("properties", {}):
                found += compare(new["properties"][field], kind, f"{path}.{field}")
            elif not is_upgraded:
                found.append(f"{path}.{field} is gone")
        needed = set(new.get("required", ())) - set(old.get("required", ()))
        return found + [
            f"{path}.{field} needs a default" for field in sorted(needed) if not is_upgraded
        ]

    roots = then["roots"].items()
    return [each for name, old in roots for each in compare(now["roots"][name], old, name)]


def _tag(kind):
    for field in "step", "event", "type", "kind":
        values = kind.get("properties", {}).get(field, {}).get("enum", ())
        if len(values) == 1:
            return values[0]
    return None


def _is_same_sort(new, old):
    if not new:
        return True
    if "enum" in old:
        plain = {str: "string", int: "integer", type(None): "null"}[type(old["enum"][0])]
        return new.get("enum") == old["enum"] or new.get("type") == plain
    kinds = new.get("type"), old.get("type")
    return (
        "enum" not in new
        and _tag(new) == _tag(old)
        and (kinds[0] == kinds[1] or kinds == ("number", "integer"))
    )


def _tighter(new, old):
    return [
        *(key for key in UPPER_LIMITS if key in new and new[key] < old.get(key, float("inf"))),
        *(key for key in LOWER_LIMITS if key in new and new[key] > old.get(key, float("-inf"))),
    ]


def as_text(schema):
    """A line for each struct, so that a change to one is easy to see."""
    line = msgspec.json.encode
    structs = b",\n".join(
        line(name) + b":" + line(each) for name, each in schema["structs"].items()
    )
    return b'{"roots":' + line(schema["roots"]) + b',"structs":{\n' + structs + b"\n}}\n"
