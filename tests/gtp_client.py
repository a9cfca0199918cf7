"""A GTP controller for the tests, which checks the framing of every reply."""

import os
import queue
import re
import shlex
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

GOEVAL = [sys.executable, "-P", "-m", "goeval", "gtp"]
PATIENCE = 60


def missing(what):
    """Skips a test for want of a program, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def gnugo(*options):
    """GNU Go's command line."""
    path = shutil.which("gnugo", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    return [path or missing("GNU Go"), "--mode", "gtp", "--level", "0", "--seed", "1", *options]


def katago_files():
    """KataGo, and the small network that conda-forge ships with it."""
    path = Path(shutil.which("katago") or missing("KataGo")).resolve()
    networks = path.parents[1].glob("etc/conda/test-files/**/g170-b6c96-*.bin.gz")
    return str(path), str(next(networks, None) or missing("KataGo's small network"))


def goeval(*options, backend=None):
    return [*GOEVAL, *options, *(["--engine", shlex.join(backend)] if backend else [])]


class Client:
    """Like Lizzie, it reads stderr with stdout, so any noise there breaks the framing."""

    def __init__(self, command):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(b"")

    def write(self, text):
        self.process.stdin.write(text if isinstance(text, bytes) else text.encode())
        self.process.stdin.flush()

    def line(self):
        line = self._lines.get(timeout=PATIENCE).decode()
        assert line.endswith("\n"), "the output has ended"
        return line[:-1]

    def rest(self):
        return list(iter(self.line, ""))

    def reply(self, number=""):
        """As "= text" or "? text"."""
        first = self.line()
        match = re.fullmatch(rf"([=?]){number}( .*)?", first)
        assert match, first
        return "\n".join([match[1] + (match[2] or ""), *self.rest()]).rstrip()

    def send(self, command):
        self.write(command + "\n")
        return self.reply()

    def ask(self, command):
        """The text of a reply that must be a success."""
        reply = self.send(command)
        assert reply.startswith("="), f"{command}: {reply}"
        return reply[2:]

    def diagram(self, command="showboard"):
        """The rows of goeval's or GNU Go's `showboard`, as Board.to_diagram gives them."""
        rows = re.findall(r"^ ?\d+ ([.+XO ]+) \d+", self.ask(command), re.M)
        assert rows
        return "\n".join(row.replace(" ", "").replace("+", ".") for row in rows)

    def finish(self):
        """Closes the input. Returns the exit status, once the output has ended cleanly."""
        self.process.stdin.close()
        assert self._lines.get(timeout=PATIENCE) == b""
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdin.close()


def set_up(engine, board):
    """Gives a Client or an Engine the stones of a board."""
    ask = engine.ask if isinstance(engine, Client) else engine.execute
    ask("rectangular_boardsize {} {}".format(*board.size))
    stones = (f"{string.colour} {stone}" for string in board.strings() for stone in string.stones)
    ask("gogui-setup " + " ".join(stones))
