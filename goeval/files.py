"""Output files: written whole or not at all, and never over an input."""

import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from goeval.errors import GoevalError

Inputs = Iterable[str | Path]  # "-" is standard input


def cause_of(error: OSError) -> str:
    return "it is closed" if error.errno == errno.EBADF else str(error.strerror or error)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure of the disk into a GoevalError that names the output."""
    try:
        yield
    except OSError as error:
        raise GoevalError(f"{path}: cannot write: {cause_of(error)}") from None


def is_stream(path: Path) -> bool:
    """A device, a pipe or one of our own streams, which must be written into, not replaced."""
    try:
        status = path.stat()
    except OSError:
        return False
    is_plain = stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)
    return not is_plain or _own_stream(status) is not None


def output_format(path: Path, suffixes: Collection[str]) -> str:
    """The one of `suffixes` that the name ends in. A stream with another name gets the first."""
    first, *others = suffixes
    if path.suffix.lower() in suffixes:
        return path.suffix.lower()
    if is_stream(path):
        return first
    choices = f"{', '.join([first, *others[:-1]])} or {others[-1]}" if others else first
    raise GoevalError(f"{path}: the output's name must end in {choices}")


def check_output(path: Path, inputs: Inputs = ()) -> None:
    """Refuses a path that cannot or must not be written, before work is spent on it."""
    with writing(path):
        try:
            status = path.stat()
        except FileNotFoundError:
            pass
        else:
            if stat.S_ISDIR(status.st_mode):
                raise GoevalError(f"{path}: is a folder, not a file")
            if not stat.S_ISCHR(status.st_mode) and any(_is_same(status, i) for i in inputs):
                raise GoevalError(f"{path}: is an input; choose another name for the output")
            # Root may write anything, but a file that nobody may write is meant to be kept.
            if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
                raise GoevalError(f"{path}: is read-only")
            if is_stream(path):
                return
        folder = path.resolve().parent if path.is_symlink() else path.parent
        if not folder.is_dir():
            raise GoevalError(f"{path}: the folder {folder} does not exist")
        if not os.access(folder, os.W_OK):
            raise GoevalError(f"{path}: the folder {folder} is read-only")


def write_output(path: Path, content: bytes | Path) -> None:
    """Gives `path` these bytes, or those of a finished file that is about to be deleted."""
    with writing_together() as write:
        write(path, content)


@contextmanager
def writing_together() -> Iterator[Callable[[Path, bytes | Path], None]]:
    """Yields a `write_output` whose files all move in as the block ends, and none if it fails."""
    scratches: dict[Path, Path] = {}

    def write(path: Path, content: bytes | Path) -> None:
        check_output(path)
        with writing(path):
            if not is_stream(path):
                scratches[path] = path.resolve().with_name(f".goeval-{os.urandom(6).hex()}.part")
                _prepare(scratches[path], path, content)
                return
            # Opening /dev/stdout anew would empty a file that the shell is appending to.
            own = _own_stream(path.stat())
            with open(path if own is None else own, "wb", closefd=own is None) as stream:
                _pour(content, stream)

    try:
        yield write
        try:
            _move_in(scratches)
        except KeyboardInterrupt:
            _move_in({path: left for path, left in scratches.items() if left.exists()})
            raise
    finally:
        for scratch in scratches.values():
            scratch.unlink(missing_ok=True)


def _move_in(scratches: dict[Path, Path]) -> None:
    for path, scratch in scratches.items():
        with writing(path):
            scratch.replace(path.resolve())


def _prepare(scratch: Path, target: Path, content: bytes | Path) -> None:
    if isinstance(content, Path):
        with suppress(OSError):  # spares the copy of a large file, where the file system allows
            scratch.hardlink_to(content)
            return _inherit(target, scratch)
    with scratch.open("xb") as file:
        _inherit(target, scratch)  # first, so that private contents are never on show
        _pour(content, file)
        file.flush()
        os.fsync(file.fileno())


def _inherit(old: Path, new: Path) -> None:
    """The owner and mode, as far as the user and the file system can set them."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):
        shutil.copymode(old, new)


def _pour(content: bytes | Path, file: IO[bytes]) -> None:
    with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as source:
        shutil.copyfileobj(source, file)


def _own_stream(status: os.stat_result) -> int | None:
    """The descriptor of standard output or error, if that is this file."""
    return next((descriptor for descriptor in (1, 2) if _is_same(status, descriptor)), None)


def _is_same(status: os.stat_result, other: str | Path | int) -> bool:
    try:
        theirs = os.stat(sys.stdin.fileno() if other == "-" else other)
    except (OSError, ValueError):
        return False
    return bool(status.st_ino) and os.path.samestat(status, theirs)  # 0 where Windows has none
