"""Reads a file of waivers: lines of `ID,REASON` or `ID@DEVICE,REASON`."""
from __future__ import annotations

import re
from dataclasses import dataclass

from . import Trouble
from .journal import Run

# What follows the id in a baseline: outcomes, and perhaps points and a comment.
BASELINE_ENTRY = re.compile(r"(?i)((fail|crash|timeout|flake|skip|pass)\|?)+ *(, *\w+=.*|,? *#.*)?")


@dataclass
class Waiver:
    place: str  # file:line
    id: str
    devices: list[str]
    reason: str


def split(line: str) -> tuple[str, str]:
    """At the first comma, semicolon or tab, none of which an id holds. Either part may be quoted."""
    first, rest = re.findall(r'("[^"]*"|[^,;\t]*)[,;\s]*(.*)', line.rstrip(",; \t"))[0]
    return unquoted(first), unquoted(rest)


def unquoted(cell: str) -> str:
    if cell.startswith('"') and cell.count('"') % 2:
        raise ValueError("a quotation mark is not closed; keep each waiver on one line")
    return (cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell).strip()


def read_line(run: Run, place: str, line: str) -> Waiver | None:
    if line.lstrip('"').startswith("#") or not line.strip(',;" \t'):
        return None
    target, reason = split(line)
    id, _, device = (part.strip() for part in target.lower().partition("@"))
    if (id, reason.lower()) == ("id", "reason"):
        return None
    if not reason:
        raise ValueError("expected ID,REASON; a waiver has to give its reason after a comma")
    if BASELINE_ENTRY.fullmatch(reason):
        raise ValueError(f"'{reason}' is not a reason; a baseline is no waiver")
    if id not in run.cases and not run.filtered:
        raise ValueError(f"the run has no case '{id}'; a waiver names one case by its whole id")
    devices = run.named_devices(device) if device else list(run.devices)
    if not devices:
        raise ValueError(f"the run has no device '{device}'")
    return Waiver(place, id, devices, reason)


def parse(run: Run, name: str, content: bytes) -> list[Waiver]:
    waivers: list[Waiver] = []
    taken: dict[tuple[str, str], Waiver] = {}
    for number, line in enumerate(content.splitlines(), 1):
        place = f"{name}:{number}"
        try:
            waiver = read_line(run, place, line.decode("utf-8-sig").strip())
        except UnicodeDecodeError:
            raise Trouble(f"{place}: this is not UTF-8; save the file in that encoding") from None
        except ValueError as error:
            raise Trouble(f"{place}: {error}") from None
        if waiver:
            for device in waiver.devices:
                earlier = taken.setdefault((waiver.id, device), waiver)
                if earlier.reason != waiver.reason:
                    raise Trouble(f"{place}: {earlier.place} gives another reason for {waiver.id}")
            waivers.append(waiver)
    return waivers
