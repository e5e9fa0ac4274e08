"""What a run says about each device, and what it leaves unsaid."""
from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Iterable, Iterator

from .journal import Run
from .output import plural
from .result import STATUSES, Record, Result

DISCLAIMER = "clcheck is not the Khronos Conformance Test Suite, and confers no official OpenCL conformance."


@dataclass
class Count:
    label: str
    tone: str
    number: int


def count(results: Iterable[Result]) -> list[Count]:
    """How many have each label, the gravest first."""
    alike = defaultdict(list)
    for result in results:
        alike[result.label].append(result)
    order = sorted(alike.values(), key=lambda same: (not same[0].unexpected, STATUSES.index(same[0].status)))
    return [Count(same[0].label, same[0].tone, len(same)) for same in order]


@dataclass
class Verdict:
    device: Record
    word: str
    tone: str
    counts: list[Count]
    values: int
    skips: list[tuple[str, int]]
    untested: list[str]  # extensions
    baseline: Record


def conclusion(run: Run, results: list[Result]) -> tuple[str, str]:
    if any(result.blamed and result.unexpected for result in results):
        return "Failed", "fail"
    if any(result.status == "error" for result in results):
        return "Errors", "error"
    if any(result.unexpected for result in results):
        return "Baseline is out of date", "fail"
    if not run.plan or any(result.status == "missing" for result in results):
        return "Incomplete", "missing"
    if not any(result.judged for result in results):
        return "Nothing was checked", "missing"
    if any(result.known for result in results):
        return "Known faults", "known"
    return "Passed what was selected" if any(narrowings(run)) else "Passed", "pass"


def judge(run: Run, device: str) -> Verdict:
    results = run.owed(device)
    used = {name for result in results if result.judged for name in result.uses}
    return Verdict(run.devices[device], *conclusion(run, results), counts=count(results),
                   values=sum(result.values for result in results),
                   skips=Counter(each.reason for each in results if each.status == "skip").most_common(),
                   untested=[name for name in run.devices[device].get("extensions", ()) if name not in used],
                   baseline=run.baselines.get(device, {}))


def verdicts(run: Run) -> list[Verdict]:
    return [judge(run, device) for device in run.devices]


def interruptions(run: Run) -> Iterator[str]:
    if run.cut_off:
        yield "The journal is cut off in its last line."
    if run.end.get("missing"):
        yield from (f"The merge is incomplete: {sentence.rstrip('.')}." for sentence in run.end["missing"])
    elif run.end.get("interrupted"):
        yield "The run was interrupted."
    elif not run.end or not run.plan:
        yield "The run did not finish: it was stopped, or is still going."
    results = run.owed()
    missing = [result for result in results if result.status == "missing"]
    if missing:
        yield (f"{len(missing):,} of {plural(len(results), 'planned result')} missing, "
               f"starting with {missing[0].id} on {missing[0].device}.")
    for problem in run.problems:
        yield f"The devices of {problem['icd'] or 'the OpenCL library'} were not tested: {problem['reason']}."


def narrowings(run: Run) -> Iterator[str]:
    if run.head.get("command", [])[:1] == ["bench"]:
        yield "The run is a benchmark, not the test suite."
    elif run.filtered:
        patterns = " ".join(run.head.get("patterns", ()))
        yield (f"The run is filtered: it covers {run.built_in_count:,} of the suite's "
               f"{run.plan['catalogue']:,} cases" + (f" ({patterns:.200})." if patterns else "."))
    if run.head.get("at"):
        yield f"The run is filtered: it covers only the points --at {run.head['at']}."
    shard = run.head.get("shard")
    if shard:
        yield "The run is only shard {index} of {count}; 'clcheck merge' joins shards.".format_map(shard)
    left_out = sum(result.left_out for result in run.results())
    if left_out:
        yield f"The run is filtered: a baseline's list of skips left out {plural(left_out, 'case')}."


def gaps(run: Run) -> list[str]:
    """Each way in which the run is less than the whole suite run to its end."""
    return [*interruptions(run), *narrowings(run)]
