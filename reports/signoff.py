"""Decides whether a run may be signed off, and states what is being signed."""
from __future__ import annotations

from dataclasses import dataclass

from . import verdict
from .journal import Run
from .result import Record
from .waivers import Waiver

FORMAT = 1


@dataclass
class Decision:
    run: Run
    obstacles: list[str]
    waived: dict[tuple[str, str], str]  # the reason, by id and device
    unused: list[Waiver]

    def word(self, device: str) -> str:
        return "passed with waivers" if any(name == device for _, name in self.waived) else "passed"

    def statement(self) -> Record:
        """The content of signoff.json. It is a function of the journal and the waivers alone, and a bundle
        verifies only while that function stays the same: a change here needs a new FORMAT."""
        run = self.run
        return {
            "format": FORMAT,
            "suite": {"version": run.head["suite"], "revision": run.head["revision"]},
            "cases": len(run.cases),
            "run": {"started": run.head["started"], "ended": run.end.get("ended"),
                    **{key: run.head.get(key) for key in ("profile", "seed", "host", "environment")}},
            "devices": [self.device_statement(name) for name in run.devices],
            "waivers": [{"id": id, "device": device, "status": run.cases[id][device].status, "reason": reason}
                        for (id, device), reason in self.waived.items()]}

    def device_statement(self, name: str) -> Record:
        identity = ("device", "vendor", "version", "driver_version", "platform", "platform_version",
                    "library", "library_digest")
        statuses = [result.status for result in self.run.results(name)]
        return {**{key: self.run.devices[name].get(key) for key in identity}, "verdict": self.word(name),
                "results": {status: statuses.count(status) for status in sorted(set(statuses))},
                "untested_extensions": verdict.judge(self.run, name).untested}


def decide(run: Run, waivers: list[Waiver]) -> Decision:
    obstacles = verdict.gaps(run)
    if run.head["profile"] == "quick":
        obstacles.append("The run has the quick profile; sign-off needs --profile full or exhaustive.")
    if not run.devices:
        obstacles.append("The run has no device.")
    obstacles += [f"Nothing was checked on {name}." for name in run.devices
                  if not any(result.judged for result in run.results(name))]
    reasons = {(waiver.id, device): waiver.reason for waiver in waivers for device in waiver.devices}
    waived = {}
    for result in run.results():
        key, what = (result.id, result.device), f"{result.id} on {result.device}: {result.summary}"
        if result.status == "error":
            obstacles.append(f"An error, which cannot be waived: {what}")
        elif result.blamed and key in reasons:
            waived[key] = reasons[key]
        elif result.blamed:
            aside = " (a baseline is no waiver)" if result.known else ""
            obstacles.append(f"Unwaived {result.status}{aside}: {what}")
    unused = [waiver for waiver in waivers if not any((waiver.id, name) in waived for name in waiver.devices)]
    return Decision(run, obstacles, waived, unused)
