"""A run as JUnit XML, CSV and Markdown, for CI systems and spreadsheets."""
from __future__ import annotations

import csv
import io
import re
from xml.etree import ElementTree

from . import causes, verdict
from .journal import Run
from .output import one_line, plural
from .result import Result

MOST_MARKDOWN_GROUPS, MOST_MARKDOWN_IDS = 20, 4


def failure_text(result: Result) -> str:
    fields = result.explanation + [("baseline", result.baseline_note)]
    return "".join(f"{label:<10}{text.rstrip()}\n" for label, text in fields if text)


def add_test(suite: ElementTree.Element, result: Result) -> None:
    # CI systems tell tests apart by class and name, so the class includes the device.
    test = ElementTree.SubElement(suite, "testcase", classname=f"{result.device}.{result.family}",
                                  name=result.id, time=f"{result.seconds:.3f}")
    if result.unexpected or not result.passed:
        tag = ("error" if result.status in ("error", "missing") else
               "failure" if result.unexpected else "skipped")
        outcome = ElementTree.SubElement(test, tag, message=f"{result.label}: {result.summary}")
        outcome.text = failure_text(result) if result.notable else None
        if tag != "skipped":
            outcome.set("type", result.status)


def add_totals(element: ElementTree.Element) -> None:
    for name, tag in {"tests": "testcase", "failures": "failure", "errors": "error"}.items():
        element.set(name, str(len(list(element.iter(tag)))))


def junit(run: Run) -> str:
    root = ElementTree.Element("testsuites", name="clcheck")
    for name, device in run.devices.items():
        suite = ElementTree.SubElement(root, "testsuite", name=name)
        properties = ElementTree.SubElement(suite, "properties")
        for key, value in {"driver_version": device.get("driver_version", ""), "suite": run.head["suite"],
                           "profile": run.head["profile"], "seed": run.head["seed"]}.items():
            ElementTree.SubElement(properties, "property", name=key, value=str(value))
        for result in run.owed(name):
            add_test(suite, result)
        suite.set("time", f"{sum(result.seconds for result in run.results(name)):.3f}")
    trouble = " ".join(verdict.interruptions(run))
    if trouble:
        add_test(ElementTree.SubElement(root, "testsuite", name="clcheck"),
                 Result("run/complete", "clcheck", "error", reason=trouble))
    for suite in root:
        add_totals(suite)
        suite.set("skipped", str(len(list(suite.iter("skipped")))))
    add_totals(root)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def cell(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking the text for a formula."""
    text = one_line(text)
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text


def table(run: Run) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["id", "device", "driver_version", "status", "baseline", "values", "mismatches",
                     "seconds", "worst_ulps", "limit_ulps", "summary", "rerun"])
    for result in run.owed():
        accuracy = result.accuracy or {}
        driver = run.devices[result.device].get("driver_version", "")
        writer.writerow([cell(result.id), cell(result.device), cell(driver), result.status,
                         result.against_baseline, result.values, result.mismatches, result.seconds,
                         accuracy.get("worst"), accuracy.get("limit"), cell(result.summary),
                         cell(result.rerun)])
    return text.getvalue()


def code(text: str) -> str:
    """A code span, in which no markup, link or mention takes effect."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    text = one_line(text)
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"


def markdown(run: Run) -> str:
    lines = [f"## clcheck: {run.head['profile']} profile, seed {run.head['seed']}", ""]
    for gap in verdict.gaps(run):
        lines += [f"> **Partial run.** {code(gap)}", ""]
    lines += ["| Device | Driver | Verdict | Cases |", "|---|---|---|---|"]
    for each in verdict.verdicts(run):
        cells = [code(each.device["device"]), code(each.device.get("driver_version", "")), f"**{each.word}**",
                 ", ".join(f"{count.number:,} {count.label}" for count in each.counts)]
        lines.append("| " + " | ".join(re.sub(r"(\\*)\|", r"\1\1\\|", text) for text in cells) + " |")
    groups = [group for group in causes.groups(run) if group.results[0].unexpected]
    lines += ["", "Unexpected, by likely cause:", ""] if groups else []
    for group in groups[:MOST_MARKDOWN_GROUPS]:
        more = len(group.ids) - MOST_MARKDOWN_IDS
        lines.append(f"- {code(group.title)}: " + ", ".join(map(code, group.ids[:MOST_MARKDOWN_IDS]))
                     + (f" and {more:,} more" if more > 0 else "")
                     + (" on " + ", ".join(map(code, group.devices)) if len(run.devices) > 1 else ""))
    if len(groups) > MOST_MARKDOWN_GROUPS:
        lines.append(f"- The HTML report has {plural(len(groups) - MOST_MARKDOWN_GROUPS, 'more group')}.")
    return "\n".join([*lines, "", verdict.DISCLAIMER, ""])
