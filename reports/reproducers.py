"""The standalone C programs that results carry."""
from __future__ import annotations

from pathlib import Path
from urllib.parse import quote

from . import output
from .journal import Run
from .result import Result


def file_name(run: Run, result: Result) -> str:
    """Made from the id, and never taken from the journal: a name there could point anywhere."""
    return f"{quote(result.id.replace('/', '.'), safe='')}.{run.devices[result.device]['index']}.c"


def write(run: Run, folder: Path) -> int:
    results = [result for result in run.results() if result.reproducer]
    for result in results:
        output.write_bytes(folder / file_name(run, result), result.reproducer.encode(errors="replace"))
    return len(results)
