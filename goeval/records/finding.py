"""The games under a path, always in the same order. Archives are read in place."""

import io
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import chain, pairwise
from typing import IO, Any

from goeval.errors import GoevalError
from goeval.records.messages import printable
from goeval.records.record import Record
from goeval.records.splitting import read_up_to, split_games

_TAR = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz")
_COMPRESSED = (".gz", ".bz2", ".xz")
_DECOMPRESSORS = {rb"\x1f\x8b\x08": "gzip", rb"BZh\d(1AY&SY|\x17rE8P)": "bz2", rb"\xfd7zXZ": "lzma"}
_RECORDS = (".sgf", ".sgfs", ".gib", ".ngf", ".ugf", ".ugi")
# 7z and rar are opened too, so that the user hears that they were left out.
_WANTED = (*_RECORDS, ".zip", ".7z", ".rar", *_TAR)


@dataclass(slots=True)
class Entry:
    """A game that is not parsed yet."""

    file: str
    number: int
    sgf: bytes
    warnings: tuple[str, ...]
    is_last: bool = True  # of its file

    def record(self, variation: int | None = None, problem: int = 0) -> Record:
        """`problem` is its number in a book."""
        game = "" if self.number == 1 and self.is_last else f", game {self.number}"
        name = printable(self.file) + game + (f", problem {problem}" if problem else "")
        return Record(self.sgf, name, self.warnings, variation)


Found = Entry | GoevalError  # a file that cannot be read comes as its error, so that the rest go on


def holds_files(path: str) -> bool:
    """Is it a folder or an archive?"""
    return path.lower().endswith((".zip", *_TAR)) or os.path.isdir(path)


def files_under(path: str) -> Iterator[str]:
    """The path itself, or a folder's records and archives: by name, files before folders.

    Links are followed, but to each folder once.
    """
    if path == "-" or not os.path.isdir(path):
        yield path
        return
    seen, failures = set[str](), list[OSError]()
    for folder, folders, names in os.walk(path, onerror=failures.append, followlinks=True):
        is_new = (real := os.path.realpath(folder)) not in seen
        seen.add(real)
        folders[:] = sorted(folders) if is_new else []
        files = [
            os.path.join(folder, name) for name in sorted(names) if is_new and _is_wanted(name)
        ]
        # A broken link is reported; a pipe would block.
        yield from (file for file in files if os.path.isfile(file) or not os.path.exists(file))
    yield from (failure.filename for failure in failures)  # opening it fails too, and is reported


def _reporting(read: Callable[..., Iterator[Found]]) -> Callable[..., Iterator[Found]]:
    """Makes any failure to read the named file the last thing that is found in it."""

    def games(name: str, *arguments: Any) -> Iterator[Found]:
        try:
            yield from read(name, *arguments)
        except GoevalError as error:
            yield GoevalError(printable(f"{name}: {error}"))
        except Exception as error:
            # By name, since most runs import none of these.
            is_archives = type(error).__module__ in ("zipfile", "tarfile", "zlib", "_lzma")
            if not (
                is_archives or isinstance(error, OSError | EOFError | ValueError | RuntimeError)
            ):
                raise
            cause = getattr(error, "strerror", None) or error
            yield GoevalError(printable(f"{name}: cannot read: {cause}"))

    return games


@_reporting
def games_at(path: str, reached: Callable[[int], None] = lambda place: None) -> Iterator[Found]:
    """Of a record or an archive on disk. `reached` is told how many bytes have been read."""
    with open(path, "rb") as file:
        for found in games_in(path, file):
            reached(file.tell() if file.seekable() else 0)
            yield found


def games_in(name: str, file: IO[bytes]) -> Iterator[Found]:
    """Of an open record or archive."""
    is_zip, is_tar = name.lower().endswith(".zip"), name.lower().endswith(_TAR)
    games = (_unzip if is_zip else _untar if is_tar else _games)(name, lambda: file)
    for found, following in pairwise(chain(games, [GoevalError()])):
        if isinstance(found, Entry) and isinstance(following, Entry):
            found.is_last = following.number == 1
        yield found


def _is_wanted(path: str) -> bool:
    name = os.path.basename(path).lower()
    stem, suffix = os.path.splitext(name)
    is_record = name.endswith(_WANTED) or (suffix in _COMPRESSED and stem.endswith(_WANTED))
    return is_record and not name.startswith("._")  # macOS keeps file attributes under such names


class _Rejoined(io.RawIOBase):
    """A file with its first bytes put back, which a pipe cannot do by seeking."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or self._rest.read(size)


def _decompressed(file: IO[bytes]) -> IO[bytes]:
    """Told by content. Unlike tarfile's own, these read every stream of a file, as pbzip2 needs."""
    head = read_up_to(file, 10)
    whole: IO[bytes] = _Rejoined(head, file)  # type: ignore[assignment]
    for magic, module in _DECOMPRESSORS.items():
        if re.match(magic, head):
            whole = import_module(module).open(whole)
    return whole


@_reporting
def _unzip(path: str, opened: Callable[[], IO[bytes]]) -> Iterator[Found]:
    import zipfile

    with zipfile.ZipFile(opened()) as archive:
        for member in filter(lambda each: _is_wanted(each.filename), archive.infolist()):
            yield from _games(f"{path}/{member.filename}", partial(archive.open, member))


@_reporting
def _untar(path: str, opened: Callable[[], IO[bytes]]) -> Iterator[Found]:
    import tarfile

    class Header(tarfile.TarInfo):
        @classmethod
        def fromtarfile(cls, archive: Any) -> Any:
            """tarfile takes a damaged or missing header for the end. The real end is all zeros."""
            try:
                return super().fromtarfile(archive)
            except tarfile.HeaderError as error:
                rest = (
                    block.strip(b"\0") for block in iter(lambda: archive.fileobj.read(2**16), b"")
                )
                if isinstance(error, tarfile.EOFHeaderError) and not any(rest):  # type: ignore[attr-defined]
                    raise
            raise OSError(f"the archive is damaged or cut short after {archive.offset:,} bytes")

    with tarfile.open(fileobj=_decompressed(opened()), mode="r|", tarinfo=Header) as archive:
        while member := archive.next():
            getattr(archive, "members", []).clear()  # it would keep them all
            name = f"{path}/{member.name.removeprefix('./')}"
            if member.isfile() and _is_wanted(name):
                yield from _games(name, partial(archive.extractfile, member))
            elif not member.isdir() and _is_wanted(name):
                yield GoevalError(printable(f"{name}: is a link or a device, not a file"))


@_reporting
def _games(name: str, opened: Callable[[], IO[bytes]]) -> Iterator[Found]:
    label = name.encode(errors="backslashreplace").decode()  # a file name need not be text
    for number, game in enumerate(split_games(_decompressed(opened())), 1):
        yield Entry(label, number, game.sgf, game.repairs)
