"""The games under a path, always in the same order. Archives are read in place."""

import io
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import IO

from goeval.errors import GoevalError
from goeval.records.messages import printable
from goeval.records.splitting import read_up_to, split_games

_TAR = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz")
_COMPRESSED = (".gz", ".bz2", ".xz")
_DECOMPRESSORS = {rb"\x1f\x8b\x08": "gzip", rb"BZh\d(1AY&SY|\x17rE8P)": "bz2", rb"\xfd7zXZ": "lzma"}
_RECORDS = (".sgf", ".sgfs", ".gib", ".ngf", ".ugf", ".ugi")
# 7z and rar are opened too, so that the user hears that they were left out.
_WANTED = (*_RECORDS, ".zip", ".7z", ".rar", *_TAR)


@dataclass(frozen=True, slots=True)
class Entry:
    """A game that is not parsed yet."""

    file: str
    number: int
    sgf: bytes
    warnings: tuple[str, ...]


Found = Entry | str  # a string is the message about a file that could not be read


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
    seen = set()
    waiting = [path]
    while waiting:
        folder = waiting.pop()
        real = os.path.realpath(folder)
        try:
            names = [] if real in seen else sorted(os.listdir(folder))
        except OSError:
            yield folder  # opening it fails too, and is reported
            continue
        seen.add(real)
        folders = []
        for name in names:
            path = os.path.join(folder, name)
            if os.path.isdir(path):
                folders.append(path)
            elif _is_wanted(name) and (os.path.isfile(path) or not os.path.exists(path)):
                yield path  # a broken link is reported; a pipe would block
        waiting.extend(reversed(folders))


def games_at(path: str, advance: Callable[[int], None] = lambda _: None) -> Iterator[Found]:
    """Of a record or an archive on disk. `advance` is told how many more bytes have been read."""

    def games() -> Iterator[Found]:
        with open(path, "rb") as file:
            size, done = os.fstat(file.fileno()).st_size, 0
            for found in games_in(path, file):
                place = file.tell() if file.seekable() else 0
                advance(place - done)
                done = place
                yield found
            advance(size - done)

    return _reporting(path, games())


def games_in(name: str, file: IO[bytes]) -> Iterator[Found]:
    """Of an open record or archive."""
    is_zip, is_tar = name.lower().endswith(".zip"), name.lower().endswith(_TAR)
    read = _unzip if is_zip else _untar if is_tar else _games
    return _reporting(name, read(name, file))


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


def _unzip(path: str, file: IO[bytes]) -> Iterator[Found]:
    import zipfile

    def games(name: str, member: zipfile.ZipInfo) -> Iterator[Found]:
        with archive.open(member) as content:
            yield from _games(name, content)

    with zipfile.ZipFile(file) as archive:
        for member in filter(lambda each: _is_wanted(each.filename), archive.infolist()):
            yield from _reporting(name := f"{path}/{member.filename}", games(name, member))


class _Measured(io.RawIOBase):
    """Notes how much has been read, and how much of that comes before the closing zeros."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.length = self.filled = 0

    def read(self, size: int = -1) -> bytes:
        block = self._file.read(size)
        if filled := len(block.rstrip(b"\0")):
            self.filled = self.length + filled
        self.length += len(block)
        return block


def _untar(path: str, file: IO[bytes]) -> Iterator[Found]:
    import tarfile

    stream, end = _Measured(_decompressed(file)), 0
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        while member := archive.next():
            getattr(archive, "members", []).clear()  # it would keep them all
            size = member.size if member.isfile() else 0
            end = member.offset_data + size + -size % tarfile.BLOCKSIZE
            if member.isdir() or not _is_wanted(member.name):
                continue
            name = f"{path}/{member.name.removeprefix('./')}"
            if member.isfile() and (content := archive.extractfile(member)):
                yield from _reporting(name, _games(name, content))
            else:
                yield printable(f"{name}: is a link or a device, not a file")
    # tarfile takes a damaged or missing header for the end. The real end is a block of zeros.
    while stream.filled <= end and stream.read(2**16):
        pass
    if stream.filled > end or stream.length < end + tarfile.BLOCKSIZE:
        raise tarfile.ReadError(f"the archive is damaged or cut short after {end:,} bytes")


def _games(name: str, file: IO[bytes]) -> Iterator[Found]:
    label = name.encode(errors="backslashreplace").decode()  # a file name need not be text
    for number, game in enumerate(split_games(_decompressed(file)), 1):
        yield Entry(label, number, game.sgf, game.repairs)


def _reporting(name: str, games: Iterator[Found]) -> Iterator[Found]:
    """With the message of any failure to read as the last."""
    try:
        yield from games
    except GoevalError as error:
        yield printable(f"{name}: {error}")
    except GeneratorExit:  # it may come as Python exits, when nothing can be imported
        raise
    except _read_errors() as error:
        yield printable(f"{name}: cannot read: {getattr(error, 'strerror', None) or error}")


def _read_errors() -> tuple[type[Exception], ...]:
    """Imported only once something has failed, since most runs open no archive."""
    from lzma import LZMAError
    from tarfile import TarError
    from zipfile import BadZipFile
    from zlib import error

    return OSError, EOFError, ValueError, RuntimeError, error, LZMAError, TarError, BadZipFile
