"""The folder where a run keeps its rows until they are whole, and from which it can resume.

`rows` and `skipped` only grow. `state.json` says how much of each is good, and is replaced only
once that much is on disk, so a kill at any moment leaves a true account.
"""

import hashlib
import json
import os
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from goeval.batch.formats import arrow_to_parquet
from goeval.batch.rows import Outcome, Settings
from goeval.errors import GoevalError
from goeval.files import is_stream, write_output

_FORMAT = 1
_SECONDS_BETWEEN_SAVES = 1.0
_LONGEST_NAME = 255  # bytes
_FILES = ("state.json", "state.new", "converted", "rows", "skipped")


@dataclass(slots=True)
class Tally:
    chunks: int = 0
    digest: str = ""  # of those chunks' games
    games: int = 0
    rows: int = 0
    warnings: int = 0
    skipped: int = 0


def _folder_for(output: Path) -> Path:
    name = os.fsencode(output.name)
    if len(name + b".partial") <= _LONGEST_NAME:
        return output.with_name(f"{output.name}.partial")
    return output.with_name(f"{output.name[:40]}-{hashlib.sha256(name).hexdigest()[:16]}.partial")


class Journal:
    def __init__(self, output: Path, settings: Settings) -> None:
        self.tally = Tally()
        self.can_resume = not is_stream(output)  # there may be no folder beside a device
        self.folder = _folder_for(output) if self.can_resume else Path(tempfile.mkdtemp())
        self._output = output
        self._settings = settings
        self._saved_at = -_SECONDS_BETWEEN_SAVES
        self.folder.mkdir(exist_ok=True)
        if any(path.name not in _FILES for path in self.folder.iterdir()):
            raise GoevalError(f"{self.folder} holds other files; move it out of the way")
        self._skipped = (self.folder / "skipped").open("a+b")
        self._rows = (self.folder / "rows").open("ab")

    def begin(self, *, resume: bool) -> list[str]:
        """Cuts the files back to the last save, and returns what was skipped until then."""
        self._lock()
        rows = skipped = 0
        if (self.folder / "state.json").exists():
            if not resume:
                raise GoevalError(
                    f"an unfinished run is in {self.folder}: add --resume, or delete that folder"
                )
            rows, skipped = self._read_state()
        for file, size in ((self._rows, rows), (self._skipped, skipped)):
            file.truncate(size)
            file.seek(size)
        if self._settings.suffix == ".csv" and not self.tally.chunks:
            self._rows.write(f"{','.join(self._settings.columns)}\n".encode())
        self._skipped.seek(0)
        return self._skipped.read().decode().splitlines()

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(self._skipped, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise GoevalError("another run is writing it now") from None

    def _read_state(self) -> tuple[int, int]:
        try:
            state = json.loads((self.folder / "state.json").read_bytes())
            settings = {"groups": False, "per_move": False} | state["settings"]  # as in older runs
            same = state["format"] == _FORMAT and settings == asdict(self._settings)
            if same:
                self.tally = Tally(**state["tally"])
                rows, skipped = map(int, state["sizes"])
        except (ValueError, KeyError, TypeError):
            raise self.refusal("the saved state is damaged") from None
        if not same:
            raise self.refusal("the unfinished run had other options or another version of goeval")
        if self._rows.tell() < rows or self._skipped.seek(0, os.SEEK_END) < skipped:
            raise self.refusal("the saved rows are cut short")
        return rows, skipped

    def refusal(self, cause: str) -> GoevalError:
        return GoevalError(f"{cause}; delete {self.folder} to start again")

    def add(self, outcome: Outcome) -> None:
        self._rows.write(outcome.data)
        self._skipped.write("".join(f"{line}\n" for line in outcome.skipped).encode())
        tally = self.tally
        tally.chunks += 1
        tally.digest = outcome.digest
        tally.games += outcome.games
        tally.rows += outcome.rows
        tally.warnings += len(outcome.warnings)
        tally.skipped += len(outcome.skipped)
        if time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self._save()

    def _save(self) -> None:
        state = {
            "format": _FORMAT,
            "settings": asdict(self._settings),
            "tally": asdict(self.tally),
            "sizes": [self._rows.tell(), self._skipped.tell()],
        }
        with (self.folder / "state.new").open("wb") as new:
            new.write(json.dumps(state).encode())
            for file in (self._rows, self._skipped, new):
                file.flush()
                os.fsync(file.fileno())
        (self.folder / "state.new").replace(self.folder / "state.json")
        self._saved_at = time.monotonic()

    def finish(self) -> None:
        """Makes the output, whole. Until `discard`, a failure loses nothing."""
        self._save()
        self._rows.close()
        whole = self.folder / "rows"
        if self._settings.suffix == ".parquet":
            whole = self.folder / "converted"
            whole.unlink(missing_ok=True)
            arrow_to_parquet(self.folder / "rows", whole, self._settings.columns)
        write_output(self._output, whole)

    def discard(self) -> None:
        self.close()
        for name in _FILES:  # the state first, so that it never outlives its rows
            (self.folder / name).unlink(missing_ok=True)
        self.folder.rmdir()

    def close(self) -> None:
        self._rows.close()
        self._skipped.close()
