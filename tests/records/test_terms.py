"""A record's rules, komi, handicap, result and line, and that every command gets the same."""

import json
from pathlib import Path

import pytest

import goeval
from goeval.cli import main
from goeval.estimate.network import Network
from goeval.gtp import Engine
from goeval.records.results import standard_result

FAULTS = Path(__file__).parents[1] / "data" / "faults"
NODES = 2_000
# Two walls: 36 points of territory to 27, and 45 of area to 36.
WALLS = "".join(f";B[e{row}];W[f{row}]" for row in "abcdefghi") + ";B[];W[]"
# With three handicap stones: 33 to 27, and 45 to 36.
AFTER_HANDICAP = "".join(f";W[f{row}];B[e{row}]" for row in "abcdefghi") + ";W[];B[]"
SET_UP, PLAYED = "AB[cc][cg][be]" + AFTER_HANDICAP, ";B[cc];B[cg];B[be]" + AFTER_HANDICAP
RIGHT_VALUES = {  # KataGo's final_score agrees, where it reads the same terms
    "katago-territory.sgf": "B+2.5",
    "button.sgf": "W+0.5",
    "group-tax.sgf": "W+9",
    "ing-tie.sgf": "B+0.5",
    "handicap-unnamed.sgf": "W+0.5",
    "fox-handicap-komi.sgf": "B+6",
    "fox-result-stones.sgf": "B+1.5",
    "no-rules.sgf": "W+0.5",
    "ngf-komi-seven.ngf": "B+0.5",
    "undo-branch.sgf": "B+2.5",
}


def load(text):
    return goeval.load(f"(;SZ[9]{text})".encode())


def run(capsys, *words):
    with pytest.raises(SystemExit, match="0"):
        main([*map(str, words)])
    return capsys.readouterr().out


@pytest.mark.parametrize(("name", "result"), RIGHT_VALUES.items())
def test_python_the_command_and_gtp_count_alike(name, result, capsys):
    record, engine = goeval.load(FAULTS / name), Engine(nodes=NODES)
    engine.execute(f"loadsgf {FAULTS / name}")
    assert goeval.score(record, nodes=NODES).result == engine.execute("final_score") == result
    text = run(capsys, "score", FAULTS / name, "--nodes", NODES)
    assert f"Result: {result} by" in text
    assert (f"Recorded: {record.result}, the same." in text) == bool(record.result)
    black, white = (float(line.split(" = ")[1]) for line in text.splitlines() if " = " in line)
    assert f"{'BW'[white > black]}+{abs(black - white):g}" == result


@pytest.mark.parametrize(
    ("text", "rules", "result", "said"),
    [
        ("KM[6.5]" + WALLS, "japanese", "B+2.5", "usual with a komi of 6.5"),
        ("KM[7.5]" + WALLS, "chinese", "B+1.5", "usual with a komi of 7.5"),
        ("KM[0]" + WALLS, "area", "B+9", "names no rules"),
        ("KM[7.5]PC[IGS: igs.example]" + WALLS, "japanese", "B+1.5", "as on IGS"),
        ("KM[3.75]RE[B+0.75]" + WALLS, "chinese", "B+1.5", "komi to be in stones"),
        ("KM[7.5]RE[黑胜3/4子]" + WALLS, "chinese", "B+1.5", "names no rules"),
        ("HA[3]KM[0.5]" + SET_UP, "japanese", "B+5.5", "usual"),
        ("HA[3]KM[0.5]RE[B+8.5]" + SET_UP, "area", "B+8.5", "to fit its result"),
        ("HA[3]KM[0.5]RE[B+6.5]" + SET_UP, "aga", "B+6.5", "to fit its result"),
        ("HA[3]KM[0.5]RE[B+20.5]" + SET_UP, "japanese", "B+5.5", "usual"),
        ("KM[0.5]RU[Chinese]" + PLAYED, "chinese", "B+5.5", "first 3 stones"),
        ("KM[375]RU[Chinese]AP[foxwq]RE[B+3]" + PLAYED, "chinese", "B+6", "Left out the komi"),
        ("KM[650]RU[Japanese]AP[foxwq]RE[W+0.5]" + PLAYED, "japanese", "W+0.5", "first 3"),
        ("KM[6.75]RE[B+2.25]" + WALLS, "japanese", "B+2.25", "to fit its result"),
        ("RU[JPN]" + WALLS, "japanese", "B+9", "no komi"),
    ],
)
def test_what_is_left_out_is_inferred_and_said(text, rules, result, said):
    found = goeval.score(load(text), nodes=NODES)
    assert (found.rules, found.result) == (rules, result)
    assert said in " ".join(found.inferred)


def test_named_rules_stand_against_the_result_and_a_user_against_both():
    named = goeval.score(load("HA[3]KM[0.5]RU[Japanese]RE[B+8.5]" + SET_UP), nodes=NODES)
    assert (named.result, named.inferred) == ("B+5.5", ())
    given = goeval.score(load(SET_UP), rules="chinese", komi=1, handicap=0, nodes=NODES)
    assert (given.result, given.inferred) == ("B+8", ())


def test_what_cannot_be_told_gets_a_warning():
    record = load("RU[House]RE[Black 12 White 7]" + WALLS)
    assert ["RU[House]" in record.warnings[0], "RE[Black" in record.warnings[1]] == [True, True]
    assert record.terms.result is None
    assert "DUM:5" in goeval.load(FAULTS / "gib-dum.gib").warnings[0]
    ngf = (FAULTS / "resigned.ngf").read_bytes()
    assert goeval.load(ngf).result == "W+R"
    unclear = goeval.load(ngf.replace(b"Black resigned", b"255 Black wins: 12"))
    assert unclear.result is None and "no clear result" in unclear.warnings[0]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("B+6.50", "B+6.5"), ("w + 6,5", "W+6.5"), ("W+6½", "W+6.5"), ("B+Resign", "B+R"),
        ("W+Time", "W+T"), ("B+Illegal", "B+"), ("Jigo", "0"), ("B+215000.00", None),
        ("Black resigned", "W+R"), ("White resigns. W 133.5 B 81.0", "B+R"),
        ("White wins by Black's resignation", "W+R"), ("Black lost on time", "W+T"),
        ("Black loses by 2.5", "W+2.5"), ("White ran out of time, Black wins", "B+T"),
        ("250 moves, White wins by 3.5", "W+3.5"), ("Black wins after 211 moves", "B+"),
        ("#FF0000 White wins by 3.5", "W+3.5"), ("<font color=black>White won 4 points", "W+4"),
        ("255 Black wins by 0.5!", "B+0.5"), ("共283手 黑胜3目半", "B+3.5"),
        ("211수 백 불계승", "W+R"), ("백 3집반 승", "W+3.5"), ("黒中押し", "B+R"),
        ("白超时负", "B+T"), ("黑胜1又3/4子", "B+3.5"), ("白胜2子", "W+4"), ("黑胜半子", "B+1"),
        ("Black wins, White wins", None), ("Black 12", None), ("withdrawn", None),
        ("has adjourned.", None),
    ],
)  # fmt: skip
def test_results_in_words(text, result):
    assert standard_result(text) == result


@pytest.mark.parametrize(
    ("text", "handicap"),
    [
        (";B[cc];W[];B[gg];W[ee]", 2),
        ("AB[cc][gg]PL[W]", 2),
        ("HA[2]AB[cc][gg];W[];B[ee];W[dd]", 2),
        (";B[cc];W[gg];B[ee];B[dd]", 0),
        ("AB[cc][gg];B[ee];W[dd]", 0),  # a problem
        ("AB[cc][gg]AW[ee];W[dd]", 0),
        (";B[cc];B[gg];W[ee];W[dd]", 0),  # a position, entered as moves
    ],
)
def test_handicaps(text, handicap):
    assert load(text).handicap == handicap


def test_gtp_sees_a_handicap_in_blacks_opening_moves():
    engine = Engine(nodes=NODES)
    commands = (FAULTS / "handicap-by-play.gtp").read_text().splitlines()
    assert [engine.execute(command) for command in commands[:-1]][-1] == "W+0.5"


@pytest.mark.parametrize(
    ("rules", "passes", "result"),
    [
        ('{"scoring": "AREA", "hasButton": true}', "b w", "B+9.5"),
        ('{"scoring": "AREA", "hasButton": true}', "w b", "B+8.5"),
        ('{"scoring": "AREA", "hasButton": false}', "w b", "B+9"),
        ("aga-button", "w b", "B+8.5"),
        ("aga-button", "", "B+9.5"),  # Black is to play, and takes it
    ],
)
def test_the_first_to_pass_takes_the_button(rules, passes, result):
    engine = Engine(nodes=NODES)
    moves = [f"play {c} {column}{row}" for row in range(1, 10) for c, column in ("bE", "wF")]
    moves += [f"play {colour} pass" for colour in passes.split()]
    for command in "boardsize 9", f"kata-set-rules {rules}", *moves:
        engine.execute(command)
    assert engine.execute("final_score") == result


def test_a_gtp_command_outranks_inferred_rules():
    engine = Engine(nodes=NODES)
    engine.execute("kgs-rules area")
    engine.execute(f"loadsgf {FAULTS / 'no-rules.sgf'}")
    assert engine.execute("final_score") == "B+4.5"


@pytest.mark.parametrize(
    "words",
    [["analyse", "--nodes=100"], ["review", "--effort=0.1"], ["batch", "--groups", "-o", "o.csv"]],
)
def test_estimates_are_made_on_the_records_terms(words, monkeypatch, tmp_path, capsys):
    asked, estimate = set(), Network.estimate

    def spy(self, boards, rules, komi):
        asked.add((rules.name, komi))
        return estimate(self, boards, rules, komi)

    monkeypatch.setattr(Network, "estimate", spy)
    monkeypatch.chdir(tmp_path)
    text = run(capsys, words[0], FAULTS / "handicap-unnamed.sgf", *words[1:])
    assert asked == {("chinese", 9.5)}
    assert ("first 3 stones for a handicap" in " ".join(text.split())) == (words[0] != "batch")


def test_no_moment_comes_before_the_game_starts():
    review = goeval.review_game(goeval.load(FAULTS / "handicap-passes.sgf"), effort=0.1)
    assert [moment.move for moment in review.moments if moment.move <= 5] == []


def test_review_takes_the_games_line_or_another(capsys):
    words = "review", FAULTS / "undo-branch.sgf", "--json", "--effort=0.1"
    assert json.loads(run(capsys, *words))["moves"] == 20
    assert json.loads(run(capsys, *words, "--variation=1"))["moves"] == 5


def moves(count):
    points = (column + row for row in "cegikm" for column in "abcdefghijklmnopqrs")
    return "".join(f";{'BW'[n % 2]}[{next(points)}]" for n in range(count))


@pytest.mark.parametrize(
    ("text", "length"),
    [
        (f"RE[B+R](;B[aa])({moves(60)})", 60),
        (f"RE[B+R](;B[aa])({moves(6)}WL[30])", 6),
        (f"RE[B+5](;B[aa])({moves(6)}TB[aa])", 6),
        (f"(;B[aa])(;B[bb];W[aa](;B[ab])({moves(4)};B[];W[]))", 8),
        (f"(;B[aa])({moves(4)};B[];W[];B[aa]GV[goeval 1 move])", 7),
        # What a reviewer or a book adds is not the game.
        (f"RE[B+R](;B[aa])({moves(20)})", 1),
        (f"RE[B+R](;B[aa])({moves(20)};B[];W[])", 1),
        (f"RE[B+R]({moves(10)})({moves(60)})", 10),
        (f"RE[B+5](;B[];W[])({moves(20)};B[];W[])", 2),
        (f"(;B[aa])({moves(60)})", 1),
        (f"AW[ss](;B[aa])({moves(4)};B[];W[])", 1),
        ("(;B[aa])(;B[bb]GV[goeval 1 move];W[];B[])", 1),
    ],
)
def test_the_games_line(text, length):
    assert len(goeval.load(f"(;{text})".encode()).moves) == length


def test_a_lost_decimal_point_in_the_komi():
    assert goeval.load(FAULTS / "komi-75.sgf").komi == 7.5
