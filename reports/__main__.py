"""The command line of `clcheck report`."""
import argparse
import sys
from pathlib import Path

import jinja2

from . import Trouble, journal


def main() -> int:
    parser = argparse.ArgumentParser(prog="clcheck report")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("results/latest"))
    folder = parser.parse_args(sys.argv[2:]).folder
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
                                   autoescape=True)
    try:
        page = templates.get_template("report.html").render(run=journal.read(folder / "results.jsonl"))
        (folder / "report.html").write_text(page, encoding="utf-8")
    except (Trouble, OSError) as error:
        print(f"clcheck: {error}", file=sys.stderr)
        return 2
    print(f"report: {folder / 'report.html'}")
    return 0


sys.exit(main())
