"""Reads results.jsonl; docs/formats.md describes it."""
from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from . import Trouble, schema
from .result import Record, Result

FORMAT = 1
FILE_NAME = "results.jsonl"


@dataclass
class Run:
    path: Path
    head: Record = field(default_factory=dict)
    devices: dict[str, Record] = field(default_factory=dict)
    problems: list[Record] = field(default_factory=list)
    baselines: dict[str, Record] = field(default_factory=dict)
    plan: Record = field(default_factory=dict)
    # By id, then by device, for everything planned. A result that never came has the status "missing".
    cases: dict[str, dict[str, Result]] = field(default_factory=dict)
    end: Record = field(default_factory=dict)
    cut_off: bool = False

    def results(self, device: str | None = None) -> list[Result]:
        if device is None:
            return [result for case in self.cases.values() for result in case.values()]
        return [case[device] for case in self.cases.values()]

    @property
    def built_in_count(self) -> int:
        return sum(not id.startswith("user/") for id in self.cases)

    @property
    def filtered(self) -> bool:
        """Whether the plan leaves out some of the suite's own cases."""
        return bool(self.built_in_count < self.plan.get("catalogue", 0))

    def owed(self, device: str | None = None) -> list[Result]:
        """The results, less those that a finished shard leaves to other shards."""
        finished_shard = "shard" in self.head and self.end and not self.end["interrupted"]
        return [each for each in self.results(device) if not (finished_shard and each.status == "missing")]

    def named_devices(self, word: str) -> list[str]:
        """By index, by whole name, or else by a part of the name or the platform, in any letter case."""
        word = word.casefold()
        exact = [name for name, device in self.devices.items()
                 if word in (str(device["index"]), name.casefold())]
        if exact or word.isdecimal():
            return exact
        return [name for name, device in self.devices.items()
                if word in name.casefold() or word in device.get("platform", "").casefold()]

    def add(self, record: Record) -> None:
        kind = record["record"]
        if kind == "run" and self.head or kind in ("device", "plan") and self.plan:
            raise ValueError(f"this {kind} record belongs to another run; 'clcheck merge' joins runs")
        if kind == "run":
            self.head = record
        elif kind == "device":
            self.devices[record["device"]] = record
        elif kind == "problem":
            self.problems.append(record)
        elif kind == "baseline":
            self.baselines[record["device"]] = record
        elif kind == "plan":
            self.plan = record
            self.cases = {id: {device: Result(id, device) for device in self.devices} for id in record["ids"]}
        elif kind == "case":
            self.add_result(Result.of(record))
        elif kind == "end":
            self.end = record

    def add_result(self, result: Result) -> None:
        earlier = self.cases.get(result.id, {}).get(result.device)
        if not earlier:
            raise ValueError(f"{result.id} on {result.device} is not in the plan")
        if earlier.status != "missing":
            raise ValueError(f"{result.id} on {result.device} has a result already")
        if result.passed and result.mismatches or result.status == "pass" and result.values < 1:
            raise ValueError(f"{result.id} cannot pass with {result.mismatches} of {result.values} wrong")
        self.cases[result.id][result.device] = result


def refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


DECODER = json.JSONDecoder(parse_constant=refuse_constant)


def check(record: Any, first: bool) -> None:
    if not isinstance(record, dict) or not isinstance(record.get("record"), str) \
            or first and record["record"] != "run":
        raise ValueError("this is not a clcheck journal" if first else "this is not a record")
    if first and isinstance(record.get("format"), int) and record["format"] > FORMAT:
        raise ValueError(f"the journal has format {record['format']}, from clcheck {record.get('suite')}; "
                         f"this release reads up to format {FORMAT}, so use a newer one")
    if record["record"] in schema.RECORDS:
        schema.RECORDS[record["record"]](record)


def parse(path: Path, content: bytes) -> Run:
    run = Run(path)
    lines = content.decode("utf-8-sig", "replace").split("\n")
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = DECODER.decode(line)
            check(record, first=not run.head)
            run.add(record)
        except json.JSONDecodeError as error:
            run.cut_off = not "".join(lines[number:]).strip()
            if not run.cut_off:
                raise Trouble(f"{path}:{number}: not JSON at column {error.colno}: {error.msg}") from None
        except (ValueError, RecursionError) as error:
            raise Trouble(f"{path}:{number}: {error}") from None
    if not run.head:
        raise Trouble(f"{path} holds no whole record of a clcheck run")
    return run


def locate(place: Path) -> Path:
    """The journal of a run that is named by its folder or by the journal itself."""
    path = place / FILE_NAME if place.is_dir() else place
    if not path.exists():
        raise Trouble(f"there is no run at {path}; name a folder that 'clcheck run' wrote")
    return path


def read(place: Path) -> Run:
    path = locate(place)
    return parse(path, path.read_bytes())
