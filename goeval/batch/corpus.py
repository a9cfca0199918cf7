"""The games under some paths, always in the same order. Archives are read in place."""

import bz2
import gzip
import lzma
import os
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from goeval.errors import GoevalError
from goeval.records.messages import printable
from goeval.records.splitting import split_games

_TAR = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz")
_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# Records in other formats are opened too, so that the user hears that they were left out.
_WANTED = (".sgf", ".sgfs", ".gib", ".ngf", ".ugf", ".zip", ".7z", ".rar", *_TAR)
_UNREADABLE = (
    OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, tarfile.TarError,
    zipfile.BadZipFile,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Entry:
    """A game that is not parsed yet."""

    file: str
    number: int
    sgf: bytes
    warnings: tuple[str, ...]


# A string is the message about a file that could not be read.
Chunk = list[Entry | str]


class Corpus:
    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = list(paths)
        self.bytes_read = 0  # of the files as they lie on disk
        for path in self.paths:
            if path != "-" and not os.path.exists(path):
                raise GoevalError(f"{printable(path)}: there is no such file or folder")

    def size(self) -> int:
        """What `bytes_read` will come to."""
        return sum(os.path.getsize(path) for path in self._files() if os.path.isfile(path))

    def chunks(self, size: int) -> Iterator[Chunk]:
        """Runs of games with about `size` bytes of SGF in each."""
        chunk: Chunk = []
        filled = 0
        for entry in self._entries():
            chunk.append(entry)
            filled += len(entry if isinstance(entry, str) else entry.sgf) + 100
            if filled >= size:
                yield chunk
                chunk, filled = [], 0
        if chunk:
            yield chunk

    def _files(self) -> Iterator[str]:
        for path in self.paths:
            if path != "-" and os.path.isdir(path):
                yield from files_in(path)
            else:
                yield path

    def _entries(self) -> Iterator[Entry | str]:
        for path in self._files():
            failures: list[str] = []
            with _reporting(path, failures):
                if path == "-":
                    yield from _games("<stdin>", sys.stdin.buffer)
                    continue
                with open(path, "rb") as file:
                    before, size = self.bytes_read, os.fstat(file.fileno()).st_size
                    for entry in _unpack(path, file):
                        self.bytes_read = before + (size and file.tell())  # a pipe has no size
                        yield entry
                    self.bytes_read = before + size
            yield from failures


def _is_wanted(path: str) -> bool:
    name = os.path.basename(path).lower()
    stem, suffix = os.path.splitext(name)
    is_record = name.endswith(_WANTED) or (suffix in _COMPRESSED and stem.endswith(_WANTED))
    return is_record and not name.startswith("._")  # macOS keeps file attributes under such names


def files_in(folder: str) -> Iterator[str]:
    """In order of name, files before folders. Links are followed, but to each folder once."""
    seen = set()
    waiting = [folder]
    while waiting:
        folder = waiting.pop()
        try:
            status = os.stat(folder)
            names = [] if (status.st_dev, status.st_ino) in seen else sorted(os.listdir(folder))
        except OSError:
            yield folder  # opening it fails too, and is reported
            continue
        seen.add((status.st_dev, status.st_ino))
        folders = []
        for name in names:
            path = os.path.join(folder, name)
            if os.path.isdir(path):
                folders.append(path)
            elif _is_wanted(name) and (os.path.isfile(path) or not os.path.exists(path)):
                yield path  # a broken link is reported; a pipe would block
        waiting.extend(reversed(folders))


def _unpack(path: str, file: IO[bytes]) -> Iterator[Entry | str]:
    if path.lower().endswith(".zip"):
        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                if _is_wanted(member.filename):
                    name = f"{path}/{member.filename}"
                    failures: list[str] = []
                    with _reporting(name, failures), archive.open(member) as content:
                        yield from _games(name, content)
                    yield from failures
    elif path.lower().endswith(_TAR):
        yield from _untar(path, file)
    else:
        yield from _games(path, file)


class _StrictHeader(tarfile.TarInfo):
    """tarfile takes a damaged or missing header for the end, which would lose games in silence."""

    @classmethod
    def frombuf(cls, buf: Any, encoding: str, errors: str) -> Any:
        try:
            return super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if len(buf) == tarfile.BLOCKSIZE and not any(buf):
                raise  # the real end
            raise tarfile.ReadError(f"the archive is damaged or cut short ({error})") from None


def _untar(path: str, file: IO[bytes]) -> Iterator[Entry | str]:
    with tarfile.open(fileobj=file, mode="r|*", tarinfo=_StrictHeader) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep them all
            if member.isdir() or not _is_wanted(member.name):
                continue
            name = f"{path}/{member.name.removeprefix('./')}"
            if member.isfile() and (content := archive.extractfile(member)):
                yield from _games(name, content)
            else:
                yield printable(f"{name}: is a link or a device, not a file")


def _games(name: str, file: IO[bytes]) -> Iterator[Entry | str]:
    failures: list[str] = []
    label = name.encode(errors="backslashreplace").decode()  # a file name need not be text
    with _reporting(name, failures):
        if unzip := _COMPRESSED.get(os.path.splitext(name)[1].lower()):
            file = unzip(file)
        for number, game in enumerate(split_games(file), 1):
            yield Entry(label, number, game.sgf, game.repairs)
    yield from failures


@contextmanager
def _reporting(name: str, failures: list[str]) -> Iterator[None]:
    try:
        yield
    except GoevalError as error:
        failures.append(printable(f"{name}: {error}"))
    except _UNREADABLE as error:
        cause = getattr(error, "strerror", None) or error
        failures.append(printable(f"{name}: cannot read: {cause}"))
