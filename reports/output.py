"""The one way out for text, so that nothing from a driver can act on a terminal or break a file format."""
from __future__ import annotations

import os
import re
import sys
from pathlib import Path

from . import Trouble

# Controls, the marks that reorder text, and what XML or UTF-8 cannot hold.
UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return " ".join(text.split())


def abridged(text: str, most: int) -> str:
    text = one_line(text)
    return text if len(text) <= most else text[:most - 1] + "…"


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line.replace("\n", " ")))


def warn(message: str) -> None:
    print("clcheck:", printable(one_line(message)), file=sys.stderr)


def write_bytes(path: Path, content: bytes) -> None:
    """Leaves an earlier file as it was unless the new one is whole."""
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            path.write_bytes(content)
            return
        target = path.resolve()
        draft = target.with_name(f".clcheck-{os.getpid()}")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Trouble(f"cannot write {path}: {error.strerror}; make room, or choose another place") from None


def write(path: Path, text: str) -> None:
    """The path - is the standard output."""
    if str(path) == "-":
        sys.stdout.write(printable(text))
    else:
        write_bytes(path, printable(text).encode())
