"""Weight files. Beside each is a manifest that says how to make it again, and has its checksum."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from goeval.errors import GoevalError


def manifest_path(path: Path) -> Path:
    return path.with_suffix(".json")


def read_weights(path: Path) -> bytes:
    """The file's bytes, if they are the ones that its manifest describes."""
    try:
        weights = path.read_bytes()
        checksum = json.loads(manifest_path(path).read_bytes())["sha256"]
    except OSError as error:
        raise GoevalError(f"{error.filename}: {error.strerror}; install goeval again") from None
    except (ValueError, KeyError, TypeError):
        raise GoevalError(f"{manifest_path(path)} is damaged; install goeval again") from None
    if hashlib.sha256(weights).hexdigest() != checksum:
        raise GoevalError(f"{path} does not match its checksum; install goeval again")
    return weights


def write_weights(path: Path, weights: bytes, *, recipe: str, data: Mapping[str, object]) -> None:
    """`recipe` is the command that makes the file, and `data` what it learned from, with credit."""
    manifest = {"recipe": recipe, "data": data, "sha256": hashlib.sha256(weights).hexdigest()}
    text = json.dumps(manifest, indent=2, ensure_ascii=False)
    path.write_bytes(weights)
    manifest_path(path).write_text(text + "\n", encoding="utf-8")
