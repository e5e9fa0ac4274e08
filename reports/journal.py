"""Reads results.jsonl; docs/formats.md describes it."""
from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import Trouble

Record = dict[str, Any]
BLAMED = ("fail", "crash", "timeout")


@dataclass
class Run:
    head: Record = field(default_factory=dict)
    devices: dict[str, Record] = field(default_factory=dict)
    ids: list[str] = field(default_factory=list)
    results: dict[tuple[str, str], Record] = field(default_factory=dict)


def read(path: Path) -> Run:
    run = Run()
    for number, line in enumerate(path.read_bytes().split(b"\n")[:-1], 1):
        try:
            record = json.loads(line)
        except ValueError as error:
            raise Trouble(f"{path}:{number}: {error}") from None
        if record["record"] == "run":
            run.head = record
        elif record["record"] == "device":
            run.devices[record["device"]] = record
        elif record["record"] == "plan":
            run.ids = record["ids"]
        elif record["record"] == "case":
            run.results[record["id"], record["device"]] = record
    return run
