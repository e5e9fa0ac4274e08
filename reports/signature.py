"""Signs and checks a file with `ssh-keygen -Y`."""
from __future__ import annotations

import base64
import re
import subprocess
import textwrap
from pathlib import Path

from . import Trouble

NAMESPACE = "clcheck-signoff"


def ssh_keygen(*arguments: str | Path, message: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["ssh-keygen", "-Y", *arguments], input=message, capture_output=True)
    except FileNotFoundError:
        raise Trouble("signatures need ssh-keygen (Debian: openssh-client)") from None


def sign(message: bytes, key: Path) -> bytes:
    done = ssh_keygen("sign", "-n", NAMESPACE, "-f", key, message=message)
    if done.returncode:
        raise Trouble(f"cannot sign with {key}: {done.stderr.decode(errors='replace')}")
    return done.stdout


def is_as_written(signature: bytes) -> bool:
    """ssh-keygen overlooks changes to the armour and to the version number."""
    try:
        blob = base64.b64decode(re.sub(b"-----.*?-----", b"", signature))
    except ValueError:
        return False
    body = textwrap.fill(base64.b64encode(blob).decode(), 70)
    return blob.startswith(b"SSHSIG\0\0\0\1") and \
        signature.decode("latin-1") == f"-----BEGIN SSH SIGNATURE-----\n{body}\n-----END SSH SIGNATURE-----\n"


def signing_key(message: bytes, signature: Path) -> str | None:
    """The fingerprint of the key that signed the message, or None if the signature does not fit it."""
    done = ssh_keygen("check-novalidate", "-n", NAMESPACE, "-s", signature, message=message)
    if done.returncode or not is_as_written(signature.read_bytes()):
        return None
    return done.stdout.decode(errors="replace").partition(" with ")[2].strip()


def signer(message: bytes, signature: Path, allowed_signers: Path) -> str | None:
    """Who in `allowed_signers` signed the message, if anyone."""
    found = ssh_keygen("find-principals", "-f", allowed_signers, "-s", signature)
    for name in found.stdout.decode(errors="replace").splitlines():
        if ssh_keygen("verify", "-n", NAMESPACE, "-f", allowed_signers, "-I", name, "-s", signature,
                      message=message).returncode == 0:
            return name
    return None
