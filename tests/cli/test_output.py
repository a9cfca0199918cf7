"""Output files of every kind, and standard streams that fail."""

import os
import shutil
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import goeval
from goeval.cli import main
from goeval.cli.root import expanded

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
GOEVAL = f'"{sys.executable}" -P -m goeval'
SOLVE = "solve p.sgf --nodes 2000"
# Each command that writes a file: its words, the file's suffix, and how the file starts.
WRITERS = {
    "solve": (f"{SOLVE} -o", ".sgf", b"(;"),
    "proof": ("solve race.sgf --at D3 --against F3 --nodes 5000 --proof", ".sgf", b"(;"),
    "review": ("review race.sgf --effort 0.1 -o", ".sgf", b"(;"),
    "analyse": ("analyse p.sgf --nodes 10 -o", ".svg", b"<svg"),
    "batch": ("batch p.sgf -o", ".csv", b"schema,"),
    "dot": ("games race --to 3 --p 0.5 --dot", ".dot", b"digraph"),
}
posix = pytest.mark.skipif(os.name != "posix", reason="needs Unix's files and shell")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # it would hide a late failure
    shutil.copy(SAMPLES / "straight-four.sgf", "p.sgf")
    shutil.copy(SAMPLES / "race-seki.sgf", "race.sgf")


class Writer:
    def __init__(self, command, suffix, start, capsys):
        self.command, self.start, self.capsys = command, start, capsys
        self.suffix, self.out = suffix, Path(f"out{suffix}")

    def run(self, path=None):
        with pytest.raises(SystemExit) as stop:
            main([*self.command.split(), str(path or self.out)])
        self.said = self.capsys.readouterr().err
        assert not [name for name in os.listdir() if ".part" in name]
        return stop.value.code


@pytest.fixture(params=WRITERS)
def writer(request, capsys):
    return Writer(*WRITERS[request.param], capsys)


def shell(command, **variables):
    return subprocess.run(
        command.replace("goeval", GOEVAL), shell=True, capture_output=True, timeout=60,
        env=os.environ | variables,
    )  # fmt: skip


@posix
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_written_through(writer, exists):
    target = Path("elsewhere/target")
    target.parent.mkdir()
    if exists:
        target.write_text("old")
    writer.out.symlink_to(target)
    assert writer.run() == 0
    assert writer.out.is_symlink() and target.read_bytes().startswith(writer.start)
    assert os.listdir("elsewhere") == ["target"]


@posix
def test_a_pipe_is_written_into_whatever_its_name(writer):
    os.mkfifo("pipe")
    heard = []
    reader = threading.Thread(target=lambda: heard.append(Path("pipe").read_bytes()), daemon=True)
    reader.start()
    assert writer.run("pipe") == 0
    reader.join(60)
    assert Path("pipe").is_fifo() and heard[0].startswith(writer.start)


@posix
def test_a_device_is_written_into(capsys):
    ours, terminal = os.openpty()
    try:
        assert Writer(*WRITERS["batch"], capsys).run(os.ttyname(terminal)) == 0
        assert os.read(ours, 7) == b"schema,"
    finally:
        os.close(ours)
        os.close(terminal)


@posix
def test_the_mode_is_kept(writer):
    writer.out.write_text("old")
    writer.out.chmod(0o640)
    assert writer.run() == 0
    assert stat.S_IMODE(writer.out.stat().st_mode) == 0o640
    assert writer.out.read_bytes().startswith(writer.start)


def test_a_read_only_file_is_refused(writer):
    writer.out.write_text("old")
    writer.out.chmod(0o444)
    assert (writer.run(), writer.said) == (2, f"goeval: {writer.out}: is read-only\n")
    assert writer.out.read_text() == "old"


@posix
def test_long_names(writer):
    longest = Path("n" * (255 - len(writer.suffix)) + writer.suffix)
    assert writer.run(longest) == 0 and longest.read_bytes().startswith(writer.start)
    assert (writer.run(f"n{longest}"), writer.said.count("\n")) == (2, 1)
    assert "too long" in writer.said


@posix
def test_a_loop_of_links_is_refused(writer):
    writer.out.symlink_to(writer.out)
    assert (writer.run(), "cannot write" in writer.said) == (2, True)


def test_a_full_disk_leaves_the_old_file(monkeypatch, capsys):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    writer = Writer(*WRITERS["solve"], capsys)
    writer.out.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert (writer.run(), "No space" in writer.said, writer.out.read_text()) == (2, True, "old")


@pytest.mark.parametrize("name", ["solve", "proof", "review", "analyse", "batch"])
def test_standard_input_is_not_overwritten(name, monkeypatch, capsys):
    command, *rest = WRITERS[name]
    writer = Writer(command.replace(command.split()[1], "-"), *rest, capsys)
    shutil.copy("race.sgf", writer.out)
    with writer.out.open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert (writer.run(), "is an input" in writer.said) == (2, True)
    assert writer.out.read_bytes() == Path("race.sgf").read_bytes()


@posix
def test_a_file_that_standard_output_appends_to_is_appended_to():
    Path("log.csv").write_text("old\n")
    assert shell("goeval batch p.sgf -o log.csv >> log.csv").returncode == 0
    assert Path("log.csv").read_text().startswith("old\nschema,")


@posix
@pytest.mark.slow
def test_the_answers_are_written_though_nobody_reads_the_text():
    reading, writing = os.pipe()
    os.close(reading)
    command = f"{GOEVAL} {SOLVE} p.sgf missing.sgf -o out.sgf"
    assert subprocess.run(command, shell=True, stdout=writing, stderr=writing).returncode == 1
    os.close(writing)
    assert len(list(goeval.load_all("out.sgf"))) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "said"),
    [
        (f"goeval {SOLVE} -o out.sgf > /dev/full", "standard output: cannot write: No space"),
        ("goeval analyse p.sgf --nodes 10 > /dev/full", "standard output: cannot write: No space"),
        ("echo name | goeval gtp > /dev/full", "standard output: cannot write: No space"),
        (f"goeval {SOLVE} >&-", "standard output: cannot write: it is closed"),
        ("goeval solve - <&-", "<stdin>: standard input is closed"),
        ("goeval gtp <&-", "standard input is closed"),
    ],
)
@pytest.mark.slow
def test_a_stream_that_fails_gets_one_line(command, said):
    done = shell(command)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1), done.stderr
    assert done.stderr.decode().startswith(f"goeval: {said}")
    assert Path("out.sgf").exists() == ("-o" in command)


@posix
def test_warnings_stay_out_of_the_results_when_standard_error_is_closed():
    Path("g.sgf").write_text("(;SZ[9]KM[6,5];B[ee])")
    done = shell("goeval review g.sgf --json 2>&-")
    assert (done.returncode, done.stdout[:1], done.stdout.count(b"\n")) == (0, b"{", 1)


def test_names_that_the_output_cannot_spell_are_escaped():
    Path("g.sgf").write_text("(;SZ[9]PB[李]PW[José];B[ee])", "utf-8")
    done = shell("goeval analyse g.sgf --nodes 10", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Black (X) \\u674e, White (O) José" in done.stdout.decode("cp1252")


@pytest.mark.parametrize("words", ["", "solve", "batch", "games rps"])
def test_help_gives_flags_no_value(words, capsys):
    with pytest.raises(SystemExit):
        main([*words.split(), "--help"])
    shown = capsys.readouterr().out
    assert "--help" in shown and "bool" not in shown.lower()


def test_wildcards_for_windows():
    Path("[a] v [b].sgf").touch()
    words = ["solve", "r*.sgf", "[a]*", "?.sgf", "none*.sgf", "--at=*", "-"]
    expected = ["solve", "race.sgf", "[a] v [b].sgf", "p.sgf", "none*.sgf", "--at=*", "-"]
    assert [each for word in words for each in expanded(word)] == expected
