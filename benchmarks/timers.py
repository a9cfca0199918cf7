"""Ways to take the CPU time of a call, a command and a GTP question. Linux only."""

import ctypes
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

from goeval.gtp.backend import Backend

Timer = Callable[[], float]  # does some work, and gives the seconds that one piece of it took


def clock_of(pid: int) -> Timer:
    """Another process's CPU time, which psutil has only to a hundredth of a second."""
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return lambda: time.clock_gettime(clock.value)


def newest_child() -> Timer:
    return clock_of(max(psutil.Process().children(), key=psutil.Process.create_time).pid)


def call(work: Callable[[], object], pieces: int = 1, clock: Timer = time.process_time) -> Timer:
    def timer() -> float:
        start, times = clock(), 0
        while not times or clock() - start < 0.02:
            work()
            times += 1
        return (clock() - start) / times / pieces

    return timer


def command(*words: object, typed: str = "") -> Timer:
    def children() -> float:
        import resource  # Windows has none, and suites.py runs there too

        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    def run() -> None:
        done = subprocess.run([*map(str, words)], input=typed, capture_output=True, text=True)
        if done.returncode > 1:  # 1 is a verdict of `check` or `verify`
            raise SystemExit(f"{words}: {done.stderr}")

    return call(run, clock=children)


class Engine(Backend):
    """Its own CPU time is counted, and not that of whoever asks."""

    def __init__(self, *words: str, forget: Sequence[str] = ()) -> None:
        super().__init__(words)
        self.ask("name")
        self._clock, self._forget = newest_child(), forget

    def question(self, file: Path, move: int, text: str) -> Timer:
        def timer() -> float:
            for step in *self._forget, f"loadsgf {file} {move + 1}":
                self.ask(step)
            start = self._clock()
            self.ask(text)
            return self._clock() - start

        return timer


def best(*timers: Timer) -> list[float]:
    """They take turns, so that a busy spell hits all alike. Slow ones get fewer turns."""
    rounds = [[timer() for timer in timers]]
    while len(rounds) < 5 and sum(map(sum, rounds)) < 1.5:
        rounds.append([timer() for timer in timers])
    return [min(times) for times in zip(*rounds, strict=True)]
