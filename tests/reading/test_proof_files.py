import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from small_proofs import NEEDLESS_KO, THREE, export

import goeval
from goeval import GoevalError
from goeval.cli import main

FAULTS = Path(__file__).parent.parent / "data" / "faults"


# As the first release writes it. Later ones must go on reading it.
STORED = b"""(;FF[4]GM[1]SZ[5:4]PL[B]XP[goeval-proof:1]XO[wins]XM[ba]
AB[da][ab:db]AW[ea:ec][ac:dc]XS[da][ab:db]XR[aa:ca]XW[ea]
;XD[B]XG[survival]XH[-4]XV[B];B[ba])"""


def test_version_1_is_read():
    found = goeval.verify(STORED)
    assert (found.holds, found.certainty, found.walls) == (True, "proved-given-walls", ("E4",))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"XP[goeval-proof:1]", b"", "not a proof"),
        (b"proof:1", b"proof:4", "version 4"),
        (b";B[ba])", b";B[b", "damaged"),
        (b"XO[wins]", b"XO[draws]", "must be one of"),
        (b"XM[ba]", b"", "one value of XM"),
        (b"XS[da]", b"XS[ea]", "one colour"),
        (b"XW[ea]", b"XA[da]", "other colour"),
        (b"XR[aa:ca]", b"XR[zz]", "not on the board"),
        (b"XH[-4]", b"XH[many]", "whole number"),
        (b"XD[B]", b"XD[W]", "XA lists no stones"),
        (b";B[ba]", b";W[ba]", "not Black's"),
        (b";B[ba]", b";B[ba]AB[aa]", "only the root"),
        (b";B[ba]", b";B[];W[]" * 200, "longer than 250"),
    ],
)
def test_a_file_that_is_no_proof_names_the_cause(old, new, cause):
    with pytest.raises(GoevalError, match=cause):
        goeval.verify(STORED.replace(old, new))


def test_damage_never_crashes_the_check():
    rng, sgf, results = random.Random(3), export(NEEDLESS_KO, "b"), Counter()
    for _ in range(300):
        start, source = rng.randrange(len(sgf)), rng.randrange(len(sgf))
        size = rng.choice([1, 1, 2, 6])
        damaged = sgf[:start] + sgf[source : source + size] + sgf[start + size :]
        try:
            results[goeval.verify(damaged).holds] += 1
        except GoevalError:
            results[None] += 1
    assert len(results) == 3


def run(sgf, *options):
    command = [sys.executable, "-m", "goeval", "verify", "-", *options]
    return subprocess.run(command, input=sgf, capture_output=True, timeout=120)


def test_the_exit_status_tells_a_false_proof_from_bad_input():
    holds, fails = run(STORED), run(STORED.replace(b";B[ba]", b";B[aa]"), "--json")
    assert (holds.returncode, fails.returncode) == (0, 1)
    assert b"Assumed safe: the strings at E4" in holds.stdout
    assert "a missing branch" in json.loads(fails.stdout)["fault"]
    bad = run(b"(;SZ[9];B[aa])")
    assert (bad.returncode, bad.stdout, bad.stderr.count(b"\n")) == (2, b"", 1)
    trusting = run((FAULTS / "bent-four-proof.sgf").read_bytes(), "--strict")
    assert trusting.returncode == 1
    assert b"On trust, in claim 1 after C5 C4: bent four" in trusting.stdout
    assert b"(on-trust)" in trusting.stdout


def test_solve_writes_a_proof_or_says_why_not(tmp_path, capsys):
    source, proof = tmp_path / "three.sgf", tmp_path / "proof.sgf"
    source.write_bytes(export(THREE, "w"))

    def status(*options):
        with pytest.raises(SystemExit) as stop:
            main(["solve", str(source), *options])
        return stop.value.code, capsys.readouterr().err

    for options, cause in [
        (["--proof", str(proof)], "name one with --at"),
        (["--at", "B4", "--proof", str(source)], "is an input"),
        (["--at", "B4", "--proof", str(proof), "-o", str(proof)], "different names"),
        (["--at", "A4", "--nodes", "1", "--proof", str(proof)], "is an estimate"),
    ]:
        code, message = status(*options)
        assert (code, cause in message, proof.exists()) == (2, True, False)
    assert status("--at", "B4", "--proof", str(proof)) == (0, "")
    found = goeval.verify(proof)
    assert (found.holds, found.move) == (True, "D4")
