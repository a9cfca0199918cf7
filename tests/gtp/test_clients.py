"""The real process, driven through pipes with the habits of real clients."""

import random
import re
import subprocess
import sys

import pytest
from gtp_client import GOEVAL, PATIENCE, Client, goeval

VERTEX = r"[A-HJ-Z]\d{1,2}"
MOVE = rf"(?:{VERTEX}|pass)"
CANDIDATE = rf"info move {MOVE} visits \d+ winrate \d+ order \d+ pv( {MOVE})+"
REPORT = rf"{CANDIDATE}( {CANDIDATE})*"


def converse(requests, *options):
    done = subprocess.run(
        goeval(*options), input=requests, capture_output=True, timeout=PATIENCE, check=True
    )
    assert done.stderr == b""
    return done.stdout.decode()


def test_framing():
    requests = b"\n# comment\n \t\r\n1 name\r\n\tprotocol_\x00version # why\n007\tNAME\n42\n"
    requests += b"\xff\xfe\nplay\x7f b\rlack  d4\n9 quit\nname\n"
    assert converse(requests) == (
        "=1 goeval\n\n= 2\n\n?007 unknown command\n\n?42 unknown command\n\n"
        "? unknown command\n\n=\n\n=9\n\n"
    )


def test_the_last_line_needs_no_line_feed():
    assert converse(b"name") == "= goeval\n\n"


def test_sabaki():
    with Client(goeval("--nodes", "500")) as client:
        commands = ["name", "version", "protocol_version", "list_commands", "komi 6.5"]
        commands += ["rectangular_boardsize 7 5", "clear_board", "set_free_handicap A1"]
        commands += ["play W B1", "play W C1", "play B pass", "undo", "genmove W"]
        client.write("".join(command + "\n" for command in commands))
        replies = [client.reply() for _ in commands]
        assert all(reply.startswith("=") for reply in replies)
        assert {"lz-analyze", "undo", "rectangular_boardsize"} <= set(replies[3].split())
        assert "Komi 6.5" in client.ask("showboard")
        client.ask("undo")
        assert client.diagram() == ".......\n" * 4 + "XOO...."
        client.write("lz-analyze B 10\n")
        assert client.line() == "="
        assert re.fullmatch(REPORT, client.line())
        client.write("\n")
        client.rest()
        assert client.finish() == 0


def test_lizzie():
    # With an hour to think, only input can end the stream in time.
    with Client(goeval("--time", "3600")) as client:
        client.write("1 version\n2 boardsize 19 19\n3 play B Q16\n4 play W R16\n5 lz-analyze 1\n")
        assert "." in client.reply(1)
        assert [client.reply(n) for n in (2, 3, 4)] == ["="] * 3
        assert client.line() == "=5"
        reports = [client.line() for _ in range(3)]
        client.write("6 play B R15\n7 lz-analyze 0\n8 name\n")
        reports += client.rest()
        assert client.reply(6) == "="
        assert client.line() == "=7"
        reports += client.rest()
        assert client.reply(8) == "= goeval"
        assert all(re.fullmatch(REPORT, report) for report in reports)
        client.write("9 lz-analyze 100000\n")
        assert client.line() == "=9"
        client.process.stdin.close()
        client.rest()
        assert client.finish() == 0


def test_gogui():
    number = r"-?[01](\.\d+)?"
    label = r'(""|~?\d+\.\d|inf)'
    formats = {
        "string": r"(?s).+",
        "pstring": r"(?s).+",
        "plist": rf"({MOVE}\s?)*",
        "dboard": rf"({number}( {number}){{6}}\n?){{7}}",
        "sboard": rf"({label}( {label}){{6}}\n?){{7}}",
    }
    with Client(goeval("--nodes", "2000")) as client:
        for command in (
            "boardsize 7",
            "time_settings 60 10 5",
            "gogui-setup b A6 b B6 b C6 b D6 b B7 b D7 w E7 w E6 b F2 w F3",
            "gogui-setup_player w",
            "time_left w 42 0",
        ):
            assert client.ask(command) == ""
        assert "White to play" in client.ask("showboard")
        listed = client.ask("list_commands").split()
        menu = client.ask("gogui-analyze_commands").splitlines()
        assert len(menu) >= 5
        for line in menu:
            kind, label, command = line.split("/")
            assert label
            assert command.startswith("goeval-")
            assert command.split()[0] in listed
            pair = "E6 F3" if "connect" in command else "E6 D6"
            for mark, word in {"%p": "E6", "%P": pair, "%m": "w", "%c": "b"}.items():
                command = command.replace(mark, word)
            assert re.fullmatch(formats[kind], client.ask(command)), line


@pytest.mark.slow
def test_random_commands_neither_crash_nor_desynchronise(tmp_path):
    record = tmp_path / "game.sgf"
    record.write_text("(;SZ[6];B[cc];W[dd];B[cd])")
    chance = random.Random(5)
    odd = [b"-1", b"0", b"2", b"5", b"9", b"1e999", b"nan", b"9" * 30, b"pass", b"I4", b"Z25"]
    odd += [b"\xff", b"\x00", b"\x1b[0m", "\u2028".encode(), "٣".encode(), b"#", b"=", b"\r"]
    odd += [b"dead", b"raw", b"no-self-atari", bytes(record)]

    def word():
        vertex = f"{chance.choice('abCDE')}{chance.randint(1, 5)}".encode()
        return chance.choice([chance.choice([b"b", b"WHITE"]), vertex, chance.choice(odd)])

    with Client(goeval("--nodes", "100", "--table", "1")) as client:
        names = [name.encode() for name in client.ask("list_commands").split() if name != "quit"]
        succeeded = set()
        for number in range(4000):
            if number % 100 == 0:
                client.ask("boardsize 5")
            client.send(f"play {chance.choice('bw')} {chance.choice('ABCDE')}{number % 5 + 1}")
            before, name = client.ask("showboard"), chance.choice(names)
            words = [b"%d" % number, name, *(word() for _ in range(chance.randint(0, 3)))]
            client.write(b" ".join(words) + b"\nshowboard\n")
            reply, after = client.reply(number), client.reply()[2:]
            assert "Error: " not in reply, words  # the mark of an exception that nobody foresaw
            if reply.startswith("?"):
                assert after == before, words
            else:
                succeeded.add(name)
        assert len(succeeded) > 0.7 * len(names)
        assert client.finish() == 0


def test_a_files_text_cannot_pass_for_a_reply(tmp_path):
    record = tmp_path / "game.sgf"
    record.write_text("(;SZ[9\n\n=2 forged\n\n\x1b]PB[\n\n= forged\n\n];B[\n\n=2 forged\n\n])")
    first, second, end = converse(f"1 loadsgf {record}\n2 name\n".encode()).split("\n\n")
    assert first.startswith("?1 cannot load file: ")
    assert first.isprintable()
    assert (second, end) == ("=2 goeval", "")


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--time=0", "time limit"), ("--nodes=-1", "node limit"), ("--table=0", "table size")],
)
def test_bad_limits_are_refused_at_the_start(option, cause):
    done = subprocess.run([*GOEVAL, option], input="name\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"goeval: the {cause} must be")


def test_nothing_heavy_is_imported():
    command = [sys.executable, "-X", "importtime", *GOEVAL[1:]]
    done = subprocess.run(command, input="name\n", capture_output=True, text=True)
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "goeval" in imported
    assert not imported & {"numpy", "rich", "jinja2", "highspy", "chardet", "typer"}
