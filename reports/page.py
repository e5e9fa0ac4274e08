"""Fills the HTML templates. A page reads whole without its script, which adds filters and charts."""
from __future__ import annotations

import base64
import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from . import causes, reproducers, verdict
from .diff import Diff
from .journal import Run
from .output import plural, printable
from .result import Record, Result, disagree, labelled
from .signoff import Decision

TEMPLATES = Path(__file__).with_name("templates")
PHASES = ("create", "write", "execute", "read", "total")
SCRIPTS = ("charts.js", "grid.js", "report.js")
# Spares the browser from laying out the rows that the script is about to fold away.
PRELUDE = 'document.body.className = "loading";'
# What keeps the page of a driver that fails everything small enough to open.
MOST_REPRODUCER_BYTES = 16 << 20
MOST_FURTHER_FAILURES = 4000


@dataclass
class Family:
    cases: dict[str, dict[str, Result]]
    counts: list[list[verdict.Count]]  # by device


def families(run: Run) -> dict[str, Family]:
    cases: dict[str, dict[str, dict[str, Result]]] = defaultdict(dict)
    for id in sorted(run.cases, key=lambda id: re.sub(r"\d+", lambda digits: digits[0].zfill(9), id)):
        cases[id.partition("/")[0]][id] = run.cases[id]
    return {name: Family(own, [verdict.count(case[each] for case in own.values()) for each in run.devices])
            for name, own in cases.items()}


def share_of_limit(result: Result) -> float | None:
    """None where there is no room to measure: with no limit, or one that asks for correct rounding."""
    accuracy = result.accuracy
    return accuracy["worst"] / accuracy["limit"] if accuracy and (accuracy["limit"] or 0) > 0.5 else None


def headroom(run: Run) -> list[str]:
    """The cases with a measured error: those that pass closest to their limit first, then the rest."""
    def tightness(id: str) -> float:
        return max((share_of_limit(each) or 0 for each in run.cases[id].values() if each.passed), default=0)
    return sorted((id for id, case in run.cases.items() if any(each.accuracy for each in case.values())),
                  key=tightness, reverse=True)


def timed(run: Run) -> list[Result]:
    return [result for result in run.results() if result.timings]


def within(budget: int, costs: list[tuple[Result, int]]) -> set[tuple[str, str]]:
    """The results that fit in a budget, taken in order."""
    chosen = set()
    for result, cost in costs:
        if 0 < cost <= budget:
            budget -= cost
            chosen.add((result.id, result.device))
    return chosen


def chart_data(run: Run) -> Record:
    """What the script draws from, for each case and device: [summary, seconds, accuracy, points]. JSON's
    escapes would carry a driver's control characters past the filter on the whole page."""
    return {"devices": list(map(printable, run.devices)), "phases": PHASES,
            "timings": [result.timings for result in timed(run)],
            "cases": {id: [[printable(result.summary), result.seconds, result.accuracy,
                            [[point["at"], point["values"], point["mismatches"]] for point in result.points]]
                           for result in case.values()] for id, case in run.cases.items()}}


@cache
def environment() -> jinja2.Environment:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True,
                                   undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters.update(labelled=labelled, plural=plural, thousands="{:,}".format)
    return templates


def render(name: str, **variables: object) -> str:
    script = "".join((TEMPLATES / name).read_text(encoding="utf-8") for name in SCRIPTS)
    digests = [base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
               for text in (PRELUDE, script)]
    return environment().get_template(name).render(variables, prelude=Markup(PRELUDE), script=Markup(script),
                                                   script_digests=digests, disclaimer=verdict.DISCLAIMER)


def report(run: Run, decision: Decision | None = None) -> str:
    groups = causes.groups(run)
    # Each group's first result comes before any group's second, so that each fault keeps its details.
    notable = [result for _, result in sorted((pair for group in groups for pair in enumerate(group.results)),
                                              key=lambda pair: pair[0])]
    return render(
        "report.html", run=run, decision=decision, gaps=verdict.gaps(run), verdicts=verdict.verdicts(run),
        groups=groups, home={id: group for group in reversed(groups) for id in group.ids},
        families=families(run), disagreements={id for id, case in run.cases.items() if disagree(case)},
        headroom=headroom(run), share_of_limit=share_of_limit, data=chart_data(run),
        timed=timed(run), reproducer_name=partial(reproducers.file_name, run),
        with_reproducer=within(MOST_REPRODUCER_BYTES, [(each, len(each.reproducer)) for each in notable]),
        with_further=within(MOST_FURTHER_FAILURES, [(each, len(each.evidence) - 1) for each in notable]))


def comparison(diff: Diff) -> str:
    return render("diff.html", diff=diff)
