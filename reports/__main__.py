"""The command lines of `clcheck report`, `diff`, `signoff` and `verify`."""
from __future__ import annotations

import argparse
import gc
import signal
import sys
from pathlib import Path
from typing import Callable, NoReturn

from . import Trouble, bundle, diff, exports, journal, output, page, reproducers, signoff, verdict, waivers
from .output import plural, say

LATEST = Path("results/latest")
MOST_REASONS = 40
FORMS: dict[str, tuple[str, str, Callable[[journal.Run], str]]] = {
    "html": ("report.html", "the HTML report", page.report),
    "junit": ("junit.xml", "JUnit XML", exports.junit),
    "csv": ("results.csv", "a row for each result", exports.table),
    "markdown": ("summary.md", "a short summary", exports.markdown)}


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str) -> None:
        super().__init__(f"clcheck {command}", description=description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise Trouble(f"{message}; '{self.prog} --help' lists the options")

    def add_run(self) -> None:
        self.add_argument("run", metavar="DIR", type=Path, nargs="?", default=LATEST,
                          help=f"a run's folder or its journal (default: {LATEST})")


def check_target(path: Path, *runs: journal.Run) -> None:
    if path.exists() and any(path.samefile(run.path) for run in runs):
        raise Trouble(f"{path} is the journal; choose another file")
    if str(path) != "-" and (path.parent / bundle.STATEMENT).exists():
        raise Trouble(f"{path} would change a sign-off bundle; name a place outside it")


def report(arguments: list[str]) -> int:
    parser = Parser("report", "Writes the report of a run from its journal. With no option it writes "
                    + ", ".join(form[0] for form in FORMS.values()) + " into DIR. FILE may be -.")
    parser.add_run()
    for name, (_, what, _) in FORMS.items():
        parser.add_argument(f"--{name}", metavar="FILE", type=Path, help=f"write {what}")
    parser.add_argument("--reproducers", metavar="FOLDER", type=Path, help="write each failure's C program")
    options = parser.parse_args(arguments)
    run = journal.read(options.run)
    targets = {name: getattr(options, name) for name in FORMS if getattr(options, name)}
    if not targets and not options.reproducers:
        targets = {name: run.path.with_name(form[0]) for name, form in FORMS.items()}
    for path in targets.values():
        check_target(path, run)
    if run.cut_off:
        output.warn(f"{run.path} is cut off in its last line; the report has all its whole records")
    for name, path in targets.items():
        output.write(path, FORMS[name][2](run))
    notes = [f"report: {targets['html']}"] if "html" in targets else []
    if options.reproducers:
        notes.append(f"{plural(reproducers.write(run, options.reproducers), 'reproducer')} in "
                     f"{options.reproducers}")
    if Path("-") not in targets.values():
        say(*notes)
    return 0


def compare(arguments: list[str]) -> int:
    parser = Parser("diff", "Lists what changed between two runs. Exit status 1 means that NEW is worse.")
    parser.add_argument("old", metavar="OLD", type=Path, help="a run's folder or its journal")
    parser.add_argument("new", metavar="NEW", type=Path, help="the same")
    parser.add_argument("--html", metavar="FILE", type=Path, help="also write the comparison as a page")
    parser.add_argument("--devices", metavar=("OLD", "NEW"), nargs=2,
                        help="compare these two devices, each given by its index or a part of its name")
    options = parser.parse_args(arguments)
    changes = diff.compare(journal.read(options.old), journal.read(options.new), options.devices)
    if options.html:
        check_target(options.html, changes.old, changes.new)
        output.write(options.html, page.comparison(changes))
    if options.html != Path("-"):
        say(*changes.lines())
    return int(changes.bad)


def refuse(heading: str, reasons: list[str]) -> int:
    more = [f"and {len(reasons) - MOST_REASONS:,} more"] if len(reasons) > MOST_REASONS else []
    say(heading, *(f"  {reason}" for reason in reasons[:MOST_REASONS] + more))
    return 1


def say_decision(decision: signoff.Decision) -> None:
    head = decision.run.head
    say(f"clcheck {head['suite']} ({head['revision']}), {plural(len(decision.run.cases), 'case')}, "
        f"{head['profile']} profile, seed {head['seed']}")
    for name, device in decision.run.devices.items():
        say(f"{name} (driver {device.get('driver_version', 'unknown')}): {decision.word(name)}")
        say(*(f"  waived {id}: {reason}" for (id, own), reason in decision.waived.items() if own == name))
    say(verdict.DISCLAIMER)


def sign_off(arguments: list[str]) -> int:
    parser = Parser("signoff", "Bundles a whole run of the full or exhaustive profile with its report, "
                    "waivers and checksums. The exit status is 1 if the run cannot be signed off.")
    parser.add_run()
    parser.add_argument("--waivers", metavar="FILE", type=Path, help="failures to accept: lines of ID,REASON")
    parser.add_argument("--key", metavar="FILE", type=Path, help="sign with this SSH key")
    parser.add_argument("--out", metavar="FOLDER", type=Path, help="where it goes (default: DIR/signoff)")
    options = parser.parse_args(arguments)
    path = journal.locate(options.run)
    sources = {journal.FILE_NAME: path.read_bytes(),
               bundle.WAIVERS: options.waivers.read_bytes() if options.waivers else b""}
    run = journal.parse(path, sources[journal.FILE_NAME])
    decision = signoff.decide(run, waivers.parse(run, str(options.waivers), sources[bundle.WAIVERS]))
    if decision.obstacles:
        return refuse("Sign-off refused:", decision.obstacles)
    for waiver in decision.unused:
        output.warn(f"{waiver.place}: {waiver.id} does not fail, so this waiver has no effect")
    folder = options.out or path.with_name("signoff")
    check_target(folder)
    bundle.write(folder, decision, sources, options.key)
    say_decision(decision)
    say(f"{'signed' if options.key else 'unsigned'} bundle: {folder}")
    return 0


def verify(arguments: list[str]) -> int:
    parser = Parser("verify", "Checks a sign-off bundle, and recomputes its verdict from its journal. "
                    "The exit status is 1 if the bundle does not hold.")
    parser.add_argument("bundle", metavar="FOLDER", type=Path, help="what 'clcheck signoff' wrote")
    parser.add_argument("--allowed-signers", metavar="FILE", type=Path,
                        help="demand a signature by a key in this file, as ssh-keygen -Y verify reads it")
    options = parser.parse_args(arguments)
    try:
        decision, origin = bundle.verify(options.bundle, options.allowed_signers)
    except bundle.Invalid as invalid:
        return refuse(f"{options.bundle} does NOT verify:", list(invalid.args))
    say_decision(decision)
    say(f"{options.bundle} verifies. {origin}")
    return 0


def main(command: str, *arguments: str) -> int:
    commands = {"report": report, "diff": compare, "signoff": sign_off, "verify": verify}
    gc.disable()  # it would walk every result again and again, and find nothing to free
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.stdout = open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)
    try:
        with sys.stdout:
            return commands[command](list(arguments))
    except Trouble as trouble:
        output.warn(str(trouble))
    except OSError as error:
        output.warn(f"{error.filename or 'standard output'}: {error.strerror}")
    except KeyboardInterrupt:
        output.warn("interrupted")
    return 2


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
