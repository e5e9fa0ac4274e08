"""Groups the failures that are likely to be one fault."""
from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Iterator, NamedTuple

from .journal import Run
from .output import abridged
from .result import Result

COMPILER_ERROR = re.compile(r"\berror\b ?: *(?:\S+:\d+:\d+: *)?(.+)", re.IGNORECASE)


@dataclass
class Group:
    title: str
    results: list[Result] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(result.id for result in self.results))

    @property
    def devices(self) -> list[str]:
        return list(dict.fromkeys(result.device for result in self.results))


class Symptom(NamedTuple):
    device: str
    title: str
    points: frozenset[str] = frozenset()


def as_title(sentence: str) -> str:
    return abridged(sentence[:1].upper() + sentence[1:], 200)


def stated_cause(result: Result) -> str:
    """What the result itself gives as its cause, if anything."""
    if result.against_baseline == "fixed":
        return "Failures in the baseline that did not happen"
    listed = (result.baseline or {}).get("reason", "") if result.known else ""
    if listed and not listed.startswith(f"{result.status}: "):  # as failures.csv starts its own remarks
        return abridged(listed, 300)
    if result.status == "error":
        return as_title(f"Not the driver's fault: {result.reason}")
    if result.status != "fail":
        return as_title(result.reason or result.status)
    first = result.failures[0] if result.failures else {}
    if first.get("cause"):
        return as_title(first["cause"])
    message = COMPILER_ERROR.search(first.get("log", ""))
    if message:
        return "The compiler reports: " + re.sub("'[^']*'", "'…'", message[1][:200])
    # `refused` may be about a later failure than the first.
    refusal = result.refused and first.get("accepted") == "CL_SUCCESS"
    return abridged(first.get("got", ""), 200) if refusal else ""


def confinement(result: Result) -> str:
    """The coordinates, such as width=3, at which the case always fails and without which it never does."""
    common: set[str] | None = None
    for point in result.points:
        if point["mismatches"]:
            coordinates = set(point["at"].split(","))
            common = coordinates if common is None else common & coordinates
    passing = [point["at"] for point in result.points if not point["mismatches"]]
    return ",".join(sorted(common.difference(",".join(passing).split(",")))) if common and passing else ""


def subject(result: Result) -> str:
    """math/sin for math/sin/f32."""
    return "/".join(result.id.split("/")[:2])


def symptoms(result: Result) -> Iterator[Symptom]:
    """What it may have in common with failures of other functions, the most telling first."""
    place = confinement(result)
    if place:
        yield Symptom(result.device, f"{result.family} cases that fail only at {place}")
    partly = len(result.failing_points) < len(result.points)
    if partly and result.failures and result.failures[0].get("input"):
        yield Symptom(result.device, f"{result.family} cases that fail at the same points, first for the "
                      f"input {result.failures[0]['input']:.80}", frozenset(result.failing_points))


def groups(run: Run) -> list[Group]:
    """Unexpected results before known ones, then the larger group first."""
    notable = [(result, list(symptoms(result))) for result in run.results() if result.notable]
    subjects = defaultdict(set)
    for result, own in notable:
        for symptom in own:
            subjects[symptom].add(subject(result))
    found: dict[tuple[bool, str], Group] = {}
    for result, own in notable:
        shared = (symptom.title for symptom in own if len(subjects[symptom]) > 1)
        title = stated_cause(result) or next(shared, f"Wrong results from {subject(result)}")
        found.setdefault((result.known, title), Group(title)).results.append(result)
    return sorted(found.values(), key=lambda group: (group.results[0].known, -len(group.results)))
