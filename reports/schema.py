"""Holds records to journal.schema.json, so that the other modules can trust the types of their members.

Only the keywords that say what a member is are applied. Unknown records and members are let through, because
a later release may add them without a new format version."""
from __future__ import annotations

import json
from pathlib import Path
from typing import Any, Callable

DEFINITIONS = json.loads(Path(__file__).with_name("journal.schema.json").read_bytes())["$defs"]
TYPES = {"object": (dict,), "array": (list,), "string": (str,), "integer": (int,), "number": (int, float),
         "boolean": (bool,), "null": (type(None),)}


def types_of(schema: dict[str, Any]) -> set[type]:
    names = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return {kind for name in names for kind in TYPES[name]}


def checker(name: str, schema: dict[str, Any]) -> Callable[[Any], None]:
    """A function that raises ValueError for a value that `schema` does not describe."""
    if "$ref" in schema:
        schema = DEFINITIONS[schema["$ref"].rpartition("/")[2]]
    types, choices, required = types_of(schema), schema.get("enum"), schema.get("required", ())
    members = {key: checker(key, member) for key, member in schema.get("properties", {}).items()}
    items = schema.get("items")
    check_item = checker(f"an item of {name}", items) if items else None
    plain_items = types_of(items) if items and list(items) == ["type"] else set()

    def check(value: Any) -> None:
        if type(value) not in types or (choices and value not in choices):
            raise ValueError(f"{name} cannot be {json.dumps(value):.60}")
        for key in required:
            if key not in value:
                raise ValueError(f"{name} lacks the member {key}")
        for key in members and value:
            if key in members:
                members[key](value[key])
        if check_item and not plain_items.issuperset(map(type, value)):
            for item in value:
                check_item(item)
    return check


RECORDS = {kind: checker(f"the {kind} record", schema) for kind, schema in DEFINITIONS.items()
           if "record" in schema.get("properties", {})}
