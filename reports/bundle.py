"""Writes and verifies the folder that records a sign-off."""
from __future__ import annotations

import hashlib
import json
import re
import tempfile
from pathlib import Path
from typing import Iterator

from . import Trouble, journal, output, page, signature, signoff, verdict, waivers

REPORT, STATEMENT, WAIVERS = "report.html", "signoff.json", "waivers.csv"
CONTENTS = (REPORT, journal.FILE_NAME, STATEMENT, WAIVERS)
SUMS, SIGNATURE = "SHA256SUMS", "SHA256SUMS.sig"


class Invalid(Exception):
    """The ways in which a bundle is not what was signed off, one in each argument."""


def checksum_line(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}\n".encode()


def checksums(files: dict[str, bytes]) -> bytes:
    return b"".join(checksum_line(name, files[name]) for name in CONTENTS)


def write(folder: Path, decision: signoff.Decision, sources: dict[str, bytes], key: Path | None) -> None:
    """`sources` holds the very bytes of the journal and the waivers that the decision was made on."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Trouble(f"{folder} exists; choose another folder with --out")
    statement = {**decision.statement(), "notice": verdict.DISCLAIMER, "signed": bool(key)}
    files = {**sources, STATEMENT: json.dumps(statement, indent=2).encode() + b"\n",
             REPORT: output.printable(page.report(decision.run, decision)).encode()}
    files[SUMS] = checksums(files)
    if key:
        files[SIGNATURE] = signature.sign(files[SUMS], key)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".clcheck-", dir=folder.parent) as scratch:
        for name, content in files.items():
            output.write_bytes(Path(scratch, "bundle", name), content)
        Path(scratch, "bundle").rename(folder)


def changes(names: set[str], files: dict[str, bytes]) -> Iterator[str]:
    yield from (f"{name} is missing." for name in (*CONTENTS, SUMS) if name not in files)
    yield from (f"{name} is not part of the bundle." for name in sorted(names - {*CONTENTS, SUMS, SIGNATURE}))
    if SUMS in files:
        yield from (f"{name} does not match its checksum." for name in CONTENTS
                    if name in files and checksum_line(name, files[name]) not in files[SUMS])
        if tuple(re.sub(b"(?m)^[0-9a-f]{64}  ", b"", files[SUMS]).decode("latin-1").split("\n")) \
                != (*CONTENTS, ""):
            yield f"{SUMS} was changed."


def read_statement(folder: Path, content: bytes) -> dict[str, object]:
    try:
        statement = dict(json.loads(content))
        newer = statement["format"] > signoff.FORMAT
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Invalid(f"{STATEMENT} is not a sign-off statement.") from None
    if newer:
        raise Trouble(f"{folder} has sign-off format {statement['format']}; this release reads up to format "
                      f"{signoff.FORMAT}, so use a newer one")
    return statement


def recompute(files: dict[str, bytes], statement: dict[str, object]) -> signoff.Decision:
    try:
        run = journal.parse(Path(journal.FILE_NAME), files[journal.FILE_NAME])
        decision = signoff.decide(run, waivers.parse(run, WAIVERS, files[WAIVERS]))
    except Trouble as trouble:
        raise Invalid(str(trouble)) from None
    faults = decision.obstacles + [
        f"In {STATEMENT}, '{key}' is not what the journal and the waivers give."
        for key, value in decision.statement().items() if statement.get(key) != value]
    if faults:
        raise Invalid(*faults)
    return decision


def origin(folder: Path, files: dict[str, bytes], signed: bool, allowed_signers: Path | None) -> str:
    """What the signature proves."""
    if SIGNATURE not in files and (signed or allowed_signers):
        raise Invalid(f"{SIGNATURE} is missing." if signed else "The bundle is not signed.")
    if SIGNATURE not in files:
        return "Not signed: the checksums show accidents, but anyone can recompute them."
    key = signature.signing_key(files[SUMS], folder / SIGNATURE)
    if not key:
        raise Invalid(f"{SIGNATURE} is not a signature of these checksums.")
    if not allowed_signers:
        return f"Signed with {key}. Whose key that is was NOT checked; give --allowed-signers."
    name = signature.signer(files[SUMS], folder / SIGNATURE, allowed_signers)
    if not name:
        raise Invalid(f"The bundle is signed with {key}, which {allowed_signers} does not allow.")
    return f"Signed by {name} with {key}."


def verify(folder: Path, allowed_signers: Path | None) -> tuple[signoff.Decision, str]:
    names = {path.name for path in folder.iterdir()}
    if not names & {SUMS, STATEMENT}:
        raise Trouble(f"{folder} is not a bundle; 'clcheck signoff' makes one from a run")
    if allowed_signers:
        allowed_signers.read_bytes()  # ssh-keygen would report an unreadable file as an unknown signer
    files = {name: (folder / name).read_bytes() for name in (*CONTENTS, SUMS, SIGNATURE)
             if (folder / name).is_file()}
    faults = list(changes(names, files))
    if faults:
        raise Invalid(*faults)
    statement = read_statement(folder, files[STATEMENT])
    return recompute(files, statement), origin(folder, files, bool(statement.get("signed")), allowed_signers)
