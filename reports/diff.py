"""What changed from one run to another."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Iterator

from . import Trouble, verdict
from .journal import Run
from .result import Result

REGRESSED, LOST, FIXED, LESS_ACCURATE, NEW, MISSING, FAILING = KINDS = (
    "Regressions", "No longer tested", "Fixes", "Less accurate, but still allowed", "New cases",
    "Missing cases", "Still failing")


@dataclass
class Change:
    kind: str
    old: Result
    new: Result
    detail: str

    @property
    def bad(self) -> bool:
        went_wrong = self.new.blamed or self.new.status == "error"
        return self.kind in (REGRESSED, LOST) or self.kind == NEW and went_wrong


@dataclass
class Comparison:
    """Of one device in the old run with one in the new. A name is empty where a run lacks the device."""
    old_device: str
    new_device: str
    notes: list[str]
    changes: dict[str, list[Change]]  # by kind
    unchanged: int

    @property
    def title(self) -> str:
        return " -> ".join(dict.fromkeys(name for name in (self.old_device, self.new_device) if name))

    @property
    def bad(self) -> bool:
        return any(change.bad for changes in self.changes.values() for change in changes)


def between_failures(old: Result, new: Result) -> tuple[str, str]:
    if old.status == "fail" != new.status:
        return REGRESSED, new.summary
    passed_before = {point["at"] for point in old.points} - old.failing_points
    spread = [point["at"] for point in new.points if point["mismatches"] and point["at"] in passed_before]
    if spread:
        more = f" and {len(spread) - 1:,} more points" if spread[1:] else ""
        return REGRESSED, f"now also fails at {spread[0]}{more}"
    return FAILING, new.summary + (f" (was {old.summary})" if old.summary != new.summary else "")


def between_passes(old: Result, new: Result) -> tuple[str, str] | None:
    if old.measurement and new.measurement and new.measurement["worst"] > old.measurement["worst"]:
        return LESS_ACCURATE, f"{new.summary} (was {old.measurement['worst']:g})"
    if not old.accuracy or not new.accuracy or new.accuracy["worst"] <= old.accuracy["worst"]:
        return None
    limit = "no limit" if new.accuracy["limit"] is None else f"limit {new.accuracy['limit']:g}"
    return LESS_ACCURATE, (f"worst error {old.accuracy['worst']:g} -> {new.accuracy['worst']:g} ULP "
                           f"({limit}) at {new.accuracy['input']}")


def classify(old: Result, new: Result, planned: bool) -> tuple[str, str] | None:
    if new.status == "missing":
        return None if old.status == "missing" else (LOST if planned and old.judged else MISSING, new.summary)
    if old.status == "missing":
        return NEW, new.summary
    if not new.judged:
        return (LOST, new.summary) if old.judged or new.status == "error" != old.status else None
    if new.blamed:
        return between_failures(old, new) if old.blamed else (REGRESSED, new.summary)
    if old.passed:
        return between_passes(old, new)
    return (FIXED, f"was {old.summary}") if old.blamed else (NEW, new.summary)


def differences(old: dict[str, object], new: dict[str, object], keys: dict[str, str]) -> Iterator[str]:
    for key, name in keys.items():
        if old.get(key) != new.get(key):
            yield f"{name}: {old.get(key, '(none)')} -> {new.get(key, '(none)')}"


def compare_devices(old: Run, new: Run, old_device: str, new_device: str) -> Comparison:
    changes: dict[str, list[Change]] = {kind: [] for kind in KINDS}
    unchanged = 0
    for id in {**new.cases, **old.cases}:
        before = old.cases.get(id, {}).get(old_device) or Result(id, old_device)
        after = new.cases.get(id, {}).get(new_device) or Result(id, new_device)
        found = classify(before, after, planned=id in new.cases and bool(new_device))
        if found:
            changes[found[0]].append(Change(found[0], before, after, found[1]))
        unchanged += not found and after.status != "missing"
    if old_device and new_device:
        notes = list(differences(old.devices[old_device], new.devices[new_device],
                                 {"driver_version": "Driver", "version": "Version",
                                  "library_digest": "Driver file's digest"}))
    else:
        notes = [f"Only the {'old' if old_device else 'new'} run has this device; --devices pairs any two."]
    return Comparison(old_device, new_device, notes, {kind: each for kind, each in changes.items() if each},
                      unchanged)


def choose_device(run: Run, word: str) -> str:
    names = run.named_devices(word)
    if len(names) != 1:
        raise Trouble(f"'{word}' names {len(names)} devices of {run.path}; choose from: "
                      + ", ".join(f"{device['index']} {name}" for name, device in run.devices.items()))
    return names[0]


def pair_devices(old: Run, new: Run, chosen: list[str] | None) -> list[tuple[str, str]]:
    if chosen:
        return [(choose_device(old, chosen[0]), choose_device(new, chosen[1]))]
    if len(old.devices) == len(new.devices) == 1:  # a new driver may give its device a new name
        return list(zip(old.devices, new.devices))
    return [(name if name in old.devices else "", name if name in new.devices else "")
            for name in {**new.devices, **old.devices}]


@dataclass
class Diff:
    old: Run
    new: Run
    notes: list[str]
    comparisons: list[Comparison]

    @property
    def bad(self) -> bool:
        return any(comparison.bad for comparison in self.comparisons)

    @property
    def conclusion(self) -> str:
        return "The new run is worse." if self.bad else "No regressions."

    def lines(self) -> Iterator[str]:
        yield from (f"old: {self.old.path}", f"new: {self.new.path}", *self.notes)
        for comparison in self.comparisons:
            yield from ("", comparison.title, *(f"  {note}" for note in comparison.notes))
            for kind, changes in comparison.changes.items():
                yield f"  {kind} ({len(changes):,})"
                for change in changes:
                    yield f"    {change.new.id}  {change.old.status} -> {change.new.status}  {change.detail}"
            yield f"  Unchanged ({comparison.unchanged:,})"
        yield from ("", self.conclusion)


def compare(old: Run, new: Run, devices: list[str] | None = None) -> Diff:
    pairs = pair_devices(old, new, devices)
    if not any(all(pair) for pair in pairs):
        raise Trouble("the runs have no device in common; pair two with --devices OLD NEW")
    notes = list(differences(old.head, new.head, {"suite": "Suite", "revision": "Suite revision",
                                                  "profile": "Profile", "seed": "Seed", "at": "--at"}))
    if notes:
        notes.append("The runs may have tested different inputs, so a change need not be the driver's.")
    before, after = old.head.get("environment", {}), new.head.get("environment", {})
    notes += differences(before, after, {name: name for name in sorted({*before, *after})})
    notes += [f"{age} run: {gap}" for age, run in (("Old", old), ("New", new)) for gap in verdict.gaps(run)]
    return Diff(old, new, notes, [compare_devices(old, new, *pair) for pair in pairs])
