"""One case's result on one device."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Sequence

from .output import abridged, plural

Record = dict[str, Any]
Fields = list[tuple[str, str]]
BLAMED = ("fail", "crash", "timeout")
# From the gravest down. The journal has no "missing": that is a planned case with no result.
STATUSES = ("error", "crash", "timeout", "fail", "missing", "measured", "pass", "skip")
# By how a result stands against the baseline.
LEADS = {"known": "known ", "fixed": "unexpected "}
TONES = {"known": "known", "fixed": "fail"}
BASELINE_NOTES = {"known": "A known fault.", "spread": "A known fault, but it now also fails at {points}.",
                  "changed": "The baseline expects {expected}.", "skipped": "On a list of skips.",
                  "fixed": "The baseline expects {expected}; remove the entry if the fault is fixed."}
FIELD_LABELS = {"at": "at", "input": "input", "got": "got", "accepted": "accepted", "rule": "rule",
                "signal": "signal", "call": "last call", "output": "output", "log": "build log",
                "source": "source"}


def labelled(record: Record) -> Fields:
    """The texts that explain a failure or a crash."""
    return [(label, record[key]) for key, label in FIELD_LABELS.items() if record.get(key)]


@dataclass
class Result:
    id: str
    device: str
    status: str = "missing"
    values: int = 0
    mismatches: int = 0
    unconfirmed: int = 0
    seconds: float = 0
    reason: str = ""
    log: str = ""
    rerun: str = ""
    reproducer: str = ""
    no_reproducer: str = ""
    flaky: bool = False
    refused: bool = False
    failures: Sequence[Record] = ()
    points: Sequence[Record] = ()
    timings: Sequence[Record] = ()
    uses: Sequence[str] = ()
    crash: Record | None = None
    accuracy: Record | None = None
    measurement: Record | None = None
    baseline: Record | None = None

    @staticmethod
    def of(record: Record) -> Result:
        return Result(**{key: value for key, value in record.items() if key in Result.__annotations__})

    @property
    def family(self) -> str:
        return self.id.partition("/")[0]

    @property
    def passed(self) -> bool:
        return self.status in ("pass", "measured")

    @property
    def blamed(self) -> bool:
        return self.status in BLAMED

    @property
    def judged(self) -> bool:
        """A benchmark that is only timed compares no value."""
        return self.passed and self.values > 0 or self.blamed

    @property
    def against_baseline(self) -> str:
        return str(self.baseline["verdict"]) if self.baseline else ""

    @property
    def known(self) -> bool:
        """Whether a baseline expects this failure."""
        return self.blamed and self.against_baseline == "known"

    @property
    def unexpected(self) -> bool:
        return self.notable and not self.known

    @property
    def notable(self) -> bool:
        return self.status in BLAMED or self.status == "error" or self.against_baseline == "fixed"

    @property
    def left_out(self) -> bool:
        """Whether a baseline kept the case from running."""
        return self.against_baseline == "skipped"

    @property
    def label(self) -> str:
        return LEADS.get(self.against_baseline, "") + self.status

    @property
    def tone(self) -> str:
        """The class that gives it a colour and a symbol in a page."""
        return TONES.get(self.against_baseline, self.status)

    @property
    def summary(self) -> str:
        if self.status == "missing":
            return "the run has no result for it"
        if self.status == "fail" and self.values >= self.mismatches:
            text = f"{self.mismatches:,} of {self.values:,} values wrong"
        elif self.status == "fail":
            text = f"{self.mismatches:,} wrong, {self.values:,} values compared"
        elif self.passed:
            text = plural(self.values, "value")
        else:
            text = self.reason
            text += f"; also {plural(self.mismatches, 'wrong value')}" if self.mismatches else ""
        if self.measurement:
            place = self.measurement.get("input")
            text += "; worst error {worst:g} {unit}".format_map(self.measurement)
            text += f" at {place}" if place else ""
        return text + ("; flaky: it did not happen on every try" if self.flaky else "")

    @property
    def failing_points(self) -> set[str]:
        return {point["at"] for point in self.points if point["mismatches"]}

    @property
    def baseline_note(self) -> str:
        if not self.baseline:
            return ""
        note = BASELINE_NOTES[self.against_baseline].format(
            expected=self.baseline.get("expected", ""), points="; ".join(self.baseline.get("new_points", ())))
        return f"{note} {self.baseline.get('reason', '')}".rstrip()

    @property
    def evidence(self) -> list[Record]:
        """Its crash or error, if anything is recorded of that, and then its failures."""
        ending = {**(self.crash or {}), "log": self.log}
        return [ending, *self.failures] if labelled(ending) else list(self.failures)

    @property
    def explanation(self) -> Fields:
        """The first piece of evidence, with the command that repeats it."""
        fields = [field for record in self.evidence[:1] for field in labelled(record)]
        return fields + [("rerun", self.rerun)] if self.rerun else fields

    @property
    def glimpse(self) -> str:
        """Enough of the first piece of evidence to tell results apart in a list."""
        first = dict(self.explanation)
        if "got" in first and "accepted" in first:
            return f"got {abridged(first['got'], 60)}, accepted {abridged(first['accepted'], 50)}"
        return f"at {abridged(first['at'], 80)}" if "at" in first else ""


def disagree(case: dict[str, Result]) -> bool:
    """Whether one device passes a case that another does not."""
    return any(result.passed for result in case.values()) and any(result.blamed for result in case.values())
