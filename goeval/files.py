"""Output files: written whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from goeval.errors import GoevalError

__all__: list[str] = []


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuses a path that cannot or must not be written, before work is spent on it."""
    if path.is_dir():
        raise GoevalError(f"{path}: is a folder, not a file")
    if not path.parent.is_dir():
        raise GoevalError(f"{path}: the folder {path.parent} does not exist")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise GoevalError(f"{path}: is an input; choose another name for the output")


@contextmanager
def whole_file(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Yields a scratch path to write, which becomes `path` only if the block finishes."""
    check_output(path, inputs)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise GoevalError(f"{path}: cannot write: {error.strerror or error}") from error
    finally:
        scratch.unlink(missing_ok=True)
