"""Times `goeval gtp` from launch to its first reply, against `python -c "import numpy"`."""

import argparse
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path


def first_reply() -> float:
    command = [Path(sysconfig.get_path("scripts"), "goeval"), "gtp"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        engine.stdin.write(b"name\n")
        engine.stdin.flush()
        reply = engine.stdout.readline()
        seconds = time.perf_counter() - start
    if reply.strip() != b"= goeval":
        sys.exit(f"the engine replied {reply!r}")
    return seconds


def import_numpy() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import numpy"], check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20, help="of each, in turn")
    runs = [(first_reply(), import_numpy()) for _ in range(max(parser.parse_args().runs, 1))]
    for name, pick in ("best", min), ("median", statistics.median):
        ours, peer = map(pick, zip(*runs, strict=True))
        print(
            f"{name}: first reply {ours * 1e3:.0f} ms, import numpy {peer * 1e3:.0f} ms, "
            f"ratio {ours / peer:.2f}"
        )


if __name__ == "__main__":
    main()
