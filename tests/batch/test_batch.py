"""`goeval batch`: its rows, its inputs, and runs that are killed."""

import asyncio
import bz2
import csv
import gzip
import io
import json
import lzma
import math
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import tarfile
import time
import zipfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from pyarrow import parquet

import goeval
from goeval.batch import job, journal, workers
from goeval.batch.formats import COLUMNS
from goeval.cli import main

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
FAULTS = Path(__file__).parents[1] / "data" / "faults"
GAME = (SAMPLES / "game-9x9.sgf").read_bytes()


@pytest.fixture
def batch(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def batch(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(["batch", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert out == ""
        return exit.value.code, err

    return batch


def rows_of(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def games_of(name):
    return list(dict.fromkeys((row["file"], row["game"]) for row in rows_of(name)))


@pytest.mark.parametrize(
    ("positions", "variant", "moves"),
    [("last", "raw", [20]), ("all", "raw", range(21)), ("8", "no-self-atari", [0, 8, 16])],
)
def test_rows_are_what_the_library_gives(batch, positions, variant, moves):
    path = Path(__file__).parents[1] / "records" / "quirks" / "mid-setup-a.sgf"
    assert batch(path, "-o", "o.jsonl", "--positions", positions, "--variant", variant)[0] == 0
    expected = []
    for move in moves:
        board = goeval.load(path).board(move)
        for string in board.strings():
            entropy = goeval.entropy(board, string.stones[0], variant)
            row = [1, str(path), 1, 9, 9, None, None, None, None, move, board.to_play, variant]
            row += [string.colour, " ".join(string.stones), len(string.stones)]
            row += [len(string.liberties), entropy.moves, entropy.orders]
            row += [entropy.moves and entropy.value, entropy.exact]
            expected.append(dict(zip(COLUMNS, row, strict=True)))
    assert rows_of("o.jsonl") == expected
    assert os.listdir() == ["o.jsonl"]


def test_the_three_formats_hold_the_same_table(batch):
    Path("wall.sgf").write_text('(;AB[aj:sj]PB[李, "x"]KM[-3.5]RE[B+R])', "utf-8")
    for suffix in ("jsonl", "csv", "parquet"):
        assert batch("wall.sgf", SAMPLES, "-o", f"o.{suffix}")[0] == 0
    rows = rows_of("o.jsonl")
    assert (rows[0]["orders"], rows[0]["result"]) == (math.factorial(38), "B+R")
    assert any(row["entropy"] is None for row in rows)
    for row in rows:
        row.update(orders=str(row["orders"]), entropy=row["entropy"] if row["moves"] else math.inf)
    table = parquet.read_table("o.parquet")
    assert (table.to_pylist(), table.schema.metadata[b"goeval.schema"]) == (rows, b"1")
    words = {None: "", True: "true", False: "false"}
    with open("o.csv", newline="", encoding="utf-8") as file:
        assert list(csv.DictReader(file)) == [
            {k: words[v] if v is None or isinstance(v, bool) else str(v) for k, v in row.items()}
            for row in rows
        ]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "＝1", "'quoted"])
def test_text_in_csv_is_never_a_formula(batch, text):
    Path(f"{text}.sgf").write_text(f"(;PB[{text}]PW[\t{text}]RE[{text}];B[aa])", "utf-8")
    batch("-o", "o.csv", "--", f"{text}.sgf")
    [row] = csv.DictReader(io.StringIO(Path("o.csv").read_text("utf-8")))
    assert [row["black"], row["white"], row["result"]] == [f"'{text}"] * 3
    assert row["file"] == f"'{text}.sgf"


def test_folders_collections_and_archives(batch):
    Path("in/z").mkdir(parents=True)
    Path("in/z/b.SGF").write_bytes(GAME * 2)
    Path("in/z/loop").symlink_to("..")
    Path("in/notes.txt").write_bytes(GAME)
    Path("in/._a.sgf").write_bytes(b"\0\5")
    Path("in/a.sgf.gz").write_bytes(gzip.compress(GAME))
    with zipfile.ZipFile("in/c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../up.sgf", GAME)
        archive.writestr("readme.txt", "hello")
    with tarfile.open("d.tar.xz", "w:xz") as archive:
        archive.add("in/z/b.SGF", "./t/b.sgf")
    assert batch("in", "d.tar.xz", "-o", "o.jsonl")[0] == 0
    assert games_of("o.jsonl") == [
        ("in/a.sgf.gz", 1),
        ("in/c.zip/../up.sgf", 1),
        ("in/z/b.SGF", 1),
        ("in/z/b.SGF", 2),
        ("d.tar.xz/t/b.sgf", 1),
        ("d.tar.xz/t/b.sgf", 2),
    ]
    assert sorted(os.listdir()) == ["d.tar.xz", "in", "o.jsonl"]


def test_bad_files_are_reported_and_skipped(batch):
    Path("in").mkdir()
    Path("in/a.sgf").write_bytes(b"(;KM[6,5];B[aa])(;B[aa];W[aa])(;GM[3])" + GAME)
    Path("in/b.gib").write_bytes(b"\\HS\n")
    Path("in/c.zip").write_bytes(b"no zip")
    Path("in/d.sgf").symlink_to("gone")
    with tarfile.open("in/e.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
        archive.add(SAMPLES / "game-9x9.sgf", "1.sgf")
        second = archive.offset
        archive.add(SAMPLES / "game-9x9.sgf", "2.sgf")
    os.truncate("in/e.tar", second + 100)
    with zipfile.ZipFile("in/f.zip", "w") as archive:
        archive.writestr("1.sgf", b"(;C[to be spoilt];B[aa])")
        archive.writestr("2.sgf", GAME)
    Path("in/f.zip").write_bytes(Path("in/f.zip").read_bytes().replace(b"spoilt", b"SPOILT"))
    status, err = batch("in", "-o", "o.jsonl")
    assert status == 1
    assert games_of("o.jsonl") == [
        ("in/a.sgf", 1), ("in/a.sgf", 4), ("in/e.tar/1.sgf", 1), ("in/f.zip/2.sgf", 1)
    ]  # fmt: skip
    causes = ["a.sgf, game 1: warning: read KM", "game 2: move 2", "chess", "GIB", "not a zip file"]
    causes += ["No such file", "cut short", "CRC", "4 games"]
    assert all(cause in line for cause, line in zip(causes, err.splitlines(), strict=True)), err
    assert err.endswith("1 warning, 7 skipped\n")
    assert "warning:" not in batch("in", "-o", "o.jsonl", "--quiet")[1]


def tar_of_three():
    """The archive, and where its second header starts."""
    with tarfile.open("a.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
        for name in "abc":
            archive.add(SAMPLES / "game-9x9.sgf", f"{name}.sgf")
    with tarfile.open("a.tar") as archive:
        return Path("a.tar").read_bytes(), archive.getmember("b.sgf").offset


@pytest.mark.parametrize(
    "damage",
    [
        lambda tar, at: tar[:at] + b"X" + tar[at + 1 :],
        lambda tar, at: tar[:at] + bytes(512) + tar[at + 512 :],
        lambda tar, at: tar[:at],
        lambda tar, at: tar[:at] + bytes(20_480) + tar,
    ],
    ids=["checksum", "zeroed", "cut", "joined"],
)
def test_games_never_vanish_from_a_tar_in_silence(batch, damage):
    Path("a.tar").write_bytes(damage(*tar_of_three()))
    status, err = batch("a.tar", "-o", "o.jsonl")
    assert (status, games_of("o.jsonl")) == (1, [("a.tar/a.sgf", 1)])
    assert "a.tar: cannot read: the archive is damaged" in err


@pytest.mark.parametrize(("suffix", "module"), [("bz2", bz2), ("gz", gzip), ("xz", lzma)])
def test_a_tar_compressed_in_several_streams(batch, suffix, module):
    tar, at = tar_of_three()
    Path(f"a.tar.{suffix}").write_bytes(module.compress(tar[:at]) + module.compress(tar[at:]))
    assert (batch(f"a.tar.{suffix}", "-o", "o.jsonl")[0], len(games_of("o.jsonl"))) == (0, 3)


def test_semicolons_and_brackets_in_comments(batch):
    """Python before 3.11.5 matches some regular expressions wrongly."""
    status, err = batch(FAULTS / "semicolon-comment.sgf", "-o", "o.jsonl")
    assert (status, "0 warnings" in err) == (0, True)
    assert [row["stones"] for row in rows_of("o.jsonl")] == ["C7", "D6", "E5"]


def test_giving_up_ends_the_tasks_under_way():
    outcomes = workers.in_processes(time.sleep, iter([0, 3600, 3600]), 2)
    next(outcomes)
    busy = multiprocessing.active_children()
    outcomes.close()
    assert busy and not any(worker.is_alive() for worker in busy)


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    def pool(count, *others):
        raise OverflowError(count)

    monkeypatch.setattr("concurrent.futures.process.ProcessPoolExecutor", pool)
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(OverflowError, match=r"^61$"):
        next(workers.in_processes(len, iter([[], []]), 128))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing -o o.csv", "no such file"),
        ("empty -o o.csv", "no game"),
        ("g.csv -o g.csv", "is an input"),
        ("g.csv -o o.xlsx", "must end in"),
        ("g.csv -o nowhere/o.csv", "does not exist"),
        ("g.csv -o o.csv --positions 0", "--positions"),
        ("g.csv -o o.csv --variant alternating", "--variant"),
        ("g.csv -o o.csv --jobs 0", "--jobs"),
        ("g.csv -o o.csv --scheduler nonsense://127.0.0.1", "cannot reach"),
    ],
)
def test_bad_arguments_leave_nothing_behind(batch, arguments, cause):
    Path("empty").mkdir()
    Path("g.csv").write_bytes(GAME)
    status, err = batch(*arguments.split())
    assert (status, cause in err, err.count("\n")) == (2, True, 1)
    assert (sorted(os.listdir()), Path("g.csv").read_bytes()) == (["empty", "g.csv"], GAME)


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [("pyarrow", "-o o.parquet", "parquet"), ("distributed", "-o o.csv --scheduler x", "cluster")],
)
def test_a_missing_extra_is_named(batch, monkeypatch, module, arguments, extra):
    monkeypatch.setitem(sys.modules, module, None)
    status, err = batch(SAMPLES, *arguments.split())
    assert (status, f'"{extra}" extra' in err) == (2, True)


@pytest.fixture
def interrupt(batch, monkeypatch):
    """Stops a run of one game a chunk, as Ctrl-C would, two chunks after its last save."""

    def interrupt(*arguments):
        add = journal.Journal.add

        def add_then_stop(self, outcome):
            self._saved_at = -math.inf if self.tally.chunks < 2 else math.inf
            add(self, outcome)
            if self.tally.chunks == 4:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(journal.Journal, "add", add_then_stop)
            assert batch(*arguments)[0] == 130

    monkeypatch.setattr(job, "_CHUNK_BYTES", 1)
    Path("g.sgf").write_bytes(b"(;GM[3])" + GAME * 2 + b"(;GM[2])" + GAME * 2)
    return interrupt


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_resuming_loses_and_repeats_nothing(batch, interrupt, suffix):
    arguments = ("g.sgf", "--jobs", 1, "-o")
    plain = batch(*arguments, f"plain.{suffix}")
    interrupt(*arguments, f"o.{suffix}")
    assert not Path(f"o.{suffix}").exists()
    status, err = batch(*arguments, f"o.{suffix}", "--resume")
    assert Path(f"o.{suffix}").read_bytes() == Path(f"plain.{suffix}").read_bytes()
    assert (status, err.partition("\n")[2]) == (1, plain[1].replace("plain.", "o."))
    assert "resuming after game 1" in err


def test_resuming_another_job_is_refused_and_spoils_nothing(batch, interrupt):
    arguments = ("g.sgf", "--jobs", 1, "-o", "o.csv")
    interrupt(*arguments)
    assert "add --resume" in batch(*arguments)[1]
    assert "other options" in batch(*arguments, "--resume", "--positions", "all")[1]
    assert "other games" in batch(SAMPLES, *arguments, "--resume")[1]
    state = Path("o.csv.partial/state.json")
    saved = state.read_bytes()
    state.write_bytes(saved[:20])
    assert "damaged" in batch(*arguments, "--resume")[1]
    state.write_bytes(saved)
    assert "resuming after game 1" in batch(*arguments, "--resume")[1]


# Real processes from here on.
LONG_JOB = ("many.sgf", "--positions", "all")


@pytest.fixture
def plain_rows(batch):
    Path("many.sgf").write_bytes(GAME * 120)
    assert batch(*LONG_JOB, "-o", "plain.csv", "--jobs", 1)[0] == 0
    return Path("plain.csv").read_bytes()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def start_and_freeze(*options):
    """A run that has saved some rows, and cannot finish before it gets SIGCONT."""
    run = subprocess.Popen([sys.executable, "-m", "goeval", "batch", *LONG_JOB, *options])
    wait_for(lambda: Path("o.csv.partial/state.json").exists() or run.poll() is not None)
    run.send_signal(signal.SIGSTOP)
    return run


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
def test_kill_9_and_resume_with_another_number_of_jobs(batch, plain_rows):
    run = start_and_freeze("-o", "o.csv", "--jobs", "2")
    try:
        children = psutil.Process(run.pid).children()
        assert "another run" in batch(*LONG_JOB, "-o", "o.csv", "--resume")[1]
    finally:
        run.kill()
    assert (run.wait(), Path("o.csv").exists(), len(children) >= 2) == (-9, False, True)
    wait_for(lambda: all(map(is_gone, children)))
    status, err = batch(*LONG_JOB, "-o", "o.csv", "--resume", "--jobs", 3)
    assert (status, "resuming after game" in err) == (0, True)
    assert Path("o.csv").read_bytes() == plain_rows


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker(plain_rows, tmp_path_factory):
    from distributed import Client, LocalCluster

    elsewhere = tmp_path_factory.mktemp("workers")  # so that they cannot open many.sgf
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
    ):
        client.run(os.chdir, elsewhere)
        victim = min(client.run(os.getpid).values())
        run = start_and_freeze("-o", "o.csv", "--scheduler", cluster.scheduler_address)
        try:
            assert not Path("o.csv").exists()
            os.kill(victim, signal.SIGKILL)
            run.send_signal(signal.SIGCONT)
            assert run.wait(120) == 0
        finally:
            run.kill()
    assert Path("o.csv").read_bytes() == plain_rows


WITHOUT_GOEVAL = """
import asyncio, sys
sys.modules["goeval"] = None
from distributed import Scheduler

async def serve():
    async with Scheduler(host="127.0.0.1", port=0, dashboard_address="127.0.0.1:0") as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()

asyncio.run(serve())
"""


def test_groups_on_a_cluster_whose_scheduler_has_no_goeval(batch):
    from distributed import Worker

    async def with_a_worker(address):
        async with Worker(address, host="127.0.0.1", nthreads=1):
            return await asyncio.to_thread(batch, *games, "-o", "o.csv", *options, address)

    games = [SAMPLES / "game-9x9.sgf", SAMPLES / "square-four.sgf"]
    options = ["--groups", "--scheduler"]
    command = [sys.executable, "-c", WITHOUT_GOEVAL]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as scheduler:
        try:
            assert asyncio.run(with_a_worker(scheduler.stdout.readline().strip()))[0] == 0
        finally:
            scheduler.kill()
    batch(*games, "-o", "plain.csv", "--groups", "--jobs", 1)
    assert Path("o.csv").read_bytes() == Path("plain.csv").read_bytes()
    assert b",alive," in Path("o.csv").read_bytes()


def test_a_scheduler_that_does_not_answer(batch, monkeypatch):
    monkeypatch.setattr("goeval.batch.workers._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        status, err = batch(
            SAMPLES, "-o", "o.csv", "--scheduler", "{}:{}".format(*ours.getsockname())
        )
    assert (status, "cannot reach" in err, os.listdir()) == (2, True, [])


def test_per_move_rows_are_the_reviews_in_every_format(batch):
    Path("game.sgf").write_text("(;SZ[7]PB[=1]BR[3k];B[dd];W[aa];B[ce];W[])")
    for name in "o.jsonl", "o.csv", "o.parquet":
        assert batch("game.sgf", "-o", name, "--per-move", "--jobs", 1)[0] == 0
    rows, wanted = rows_of("o.jsonl"), goeval.review_game(goeval.load("game.sgf")).to_json()
    assert [{key: row[key] for key in wanted["per_move"][0]} for row in rows] == wanted["per_move"]
    assert [(row["rank"], row["opponent_rank"]) for row in rows[:2]] == [("3k", None), (None, "3k")]
    assert parquet.read_table("o.parquet").to_pylist() == rows
    cells = list(csv.DictReader(Path("o.csv").read_text().splitlines()))
    assert [(c["black"], float(c["points"])) for c in cells] == [("'=1", r["points"]) for r in rows]
    status, err = batch("game.sgf", "-o", "o.csv", "--per-move", "--groups")
    assert status == 2 and "no --groups" in err
