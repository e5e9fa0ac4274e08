"""Reads a file of waivers: lines of `ID,REASON` or `ID@DEVICE,REASON`."""
from __future__ import annotations

import csv
import re
from dataclasses import dataclass

from . import Trouble
from .journal import Run

# What follows the id in a baseline.
OUTCOMES = {"fail", "crash", "timeout", "flake", "skip", "pass", "missing", "warn", "unexpectedpass",
            "expectedfail", "knownflake"}


@dataclass
class Waiver:
    place: str  # file:line
    id: str
    devices: list[str]
    reason: str


def read_line(run: Run, place: str, line: str) -> Waiver | None:
    if line.lstrip('"').startswith("#") or not line.strip(", \t"):
        return None
    target, *rest = next(csv.reader([line], skipinitialspace=True, strict=True))
    if '"' not in line:
        rest = [line.partition(",")[2]]  # keeps the spaces after the commas of a reason
    id, _, device = (part.strip() for part in target.partition("@"))
    id, reason = id.lower(), ",".join(rest).strip(", \t")
    if (id, reason.lower()) == ("id", "reason"):
        return None
    if not reason:
        raise ValueError("expected ID,REASON; a waiver has to give its reason after a comma")
    if re.split(r" *[#,|]", reason.lower())[0] in OUTCOMES:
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
        except (ValueError, csv.Error) as error:
            raise Trouble(f"{place}: {error}") from None
        if waiver:
            for device in waiver.devices:
                earlier = taken.setdefault((waiver.id, device), waiver)
                if earlier.reason != waiver.reason:
                    raise Trouble(f"{place}: {earlier.place} gives another reason for {waiver.id}")
            waivers.append(waiver)
    return waivers
