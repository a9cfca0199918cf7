"""A wrong argument anywhere in the public API is a GoevalError, not one of Python's own."""

import inspect
import io
from functools import wraps
from pathlib import Path

import pytest

import goeval
from goeval import games, theory
from goeval.gtp import Engine

SAMPLE = Path(__file__).parents[1] / "sgf_samples" / "straight-four.sgf"
RECORD = goeval.load(SAMPLE)
WRONG = [None, 1, -1, 1.5, float("nan"), "?", b"?", [None], [[1]], {"?": None}, object(), RECORD]
RIGHT = [("nodes", None), ("requests", None), ("replies", None), ("backend", "?")]  # and slow
RIGHT += [("port", 1)]
FEW = {"nodes": 50}
TOY, RACE = games.TicTacToe("XOXOXO..."), games.Race(2)
LOTTERY, MATRIX = theory.Lottery({1: 1}), theory.MatrixGame([[1, 0], [0, 1]])


def board():
    return RECORD.board()


@wraps(goeval.serve)
def serve(**arguments):
    goeval.serve(**arguments).close()


# A right call of each: the function, and its arguments by name. Defaults are tried wrong too.
def calls():
    yield goeval.Board, {"columns": 9, "rows": 9}
    yield goeval.Board.from_diagram, {"text": "X.\n.."}
    yield goeval.Board.from_array, {"array": [[1, 0], [0, 0]]}
    yield goeval.Board.from_sgfmill, {"board": None}
    yield board().setup, {}
    yield board().string, {"point": "B4"}
    for name in "play", "is_legal":
        yield getattr(board(), name), {"colour": "b", "point": "pass"}
    yield goeval.load, {"source": SAMPLE}
    yield goeval.load_all, {"source": SAMPLE}
    yield goeval.verify, {"source": SAMPLE}
    yield RECORD.board, {}
    yield RECORD.variation, {"number": 1}
    yield RECORD.entropy_maps, {}
    yield RECORD.feature_planes, {}
    yield goeval.capture_orders, {"board": board(), "point": "B4"}
    yield goeval.entropy, {"board": board(), "point": "B4"}
    yield goeval.entropy, {"board": board(), "point": "B4", "variant": "alternating", **FEW}
    yield goeval.entropy_map, {"board": board()}
    yield goeval.feature_planes, {"boards": [board()]}
    yield goeval.fights, {"board": board(), **FEW}
    for whole_board in goeval.groups, goeval.ownership:
        yield whole_board, {"board": board(), **FEW}
    yield goeval.evaluate, {"board": board(), "nodes": 2}
    yield goeval.score, {"game": RECORD, **FEW}
    yield goeval.answer_tree, {"source": board(), "point": "B4", **FEW}
    yield goeval.what_if, {"source": board(), "moves": ["pass"], "point": "B4", **FEW}
    yield goeval.check, {"record": RECORD, **FEW}
    yield goeval.problem_sheet, {"trees": []}
    yield goeval.problem_deck, {"trees": []}
    played = goeval.load(b"(;SZ[2]PB[Kuro];B[aa])")
    yield goeval.study, {"records": [played], "player": "Kuro", "effort": 0.1}
    yield goeval.study_page, {"found": None}
    yield goeval.human_moves, {"board": board()}
    yield goeval.name_move, {"board": board(), "point": "pass"}
    yield goeval.problems, {"record": RECORD, "effort": 0.1}
    yield goeval.review_game, {"record": RECORD, "effort": 0.1}
    yield serve, {"browser": False}
    for tactic in goeval.attack, goeval.defend:
        yield tactic, {"board": board(), "point": "B4", **FEW}
    yield goeval.connect, {"board": board(), "first": "B4", "second": "B4", **FEW}
    yield goeval.KataGo, {"model": "missing"}
    yield goeval.search, {"board": board(), "point": "B4", "depth": 1}
    yield Engine, {}
    yield Engine().execute, {"line": "name"}
    yield Engine().add_command, {"name": "x", "handler": str}
    yield Engine().serve, {"requests": ["name"], "replies": io.StringIO()}
    yield games.Fight, {"board": board(), "point": "B4"}
    yield games.Race, {"to": 2}
    yield games.TicTacToe, {}
    yield games.Chaos, {"caster": 1, "opponent": 1}
    for search in theory.minimax, theory.alpha_beta, theory.backward_induction, theory.GameGraph:
        yield search, {"game": TOY}
    yield theory.iterative_deepening, {"game": TOY, "evaluate": lambda state: 0, "depth": 1}
    yield theory.to_dot, {"solution": theory.backward_induction(RACE)}
    yield theory.Chance, {"probabilities": {"a": 1}}
    yield theory.Choice, {"player": 0, "moves": [1]}
    yield theory.Lottery, {"outcomes": {1: 1}}
    yield LOTTERY.expected_utility, {"utility": theory.linear_utility}
    yield LOTTERY.certainty_equivalent, {"utility": theory.linear_utility}
    yield theory.MatrixGame, {"payoffs": [[1]]}
    for method in MATRIX.payoff, MATRIX.exploitability:
        yield method, {"row": [1, 0], "column": [1, 0]}
    yield MATRIX.best_responses, {"row": [1, 0]}
    yield theory.read_matrix, {"source": io.BytesIO(b"1,2\n3,4")}
    yield theory.check_preferences, {"prefers": [("a", "b")]}
    yield theory.exponential_utility, {"aversion": 1}
    yield theory.power_utility, {"exponent": 2}
    yield theory.linear_utility, {"amount": 1}
    yield theory.log_utility, {"amount": 1}
    yield theory.piecewise_utility, {"points": {0: 0, 1: 1}}
    yield theory.normalise, {"utility": theory.linear_utility, "worst": 0, "best": 1}
    yield theory.utility_from_indifference, {"probabilities": {1: "1/2"}, "worst": 0, "best": 2}


def parameters(function, given):
    try:
        return [*inspect.signature(function).parameters]
    except ValueError:  # compiled
        return [*given]


@pytest.mark.parametrize(
    ("function", "given"), [*calls()], ids=lambda value: getattr(value, "__qualname__", "")
)
def test_wrong_arguments(function, given):
    raw = {}
    for name in parameters(function, given):
        for value in WRONG:
            if name == "state" or (name, value) in RIGHT:  # a state is whatever the game takes
                continue
            try:
                result = function(**given | {name: value})
                if inspect.isgenerator(result):
                    next(result, None)
            except goeval.GoevalError:
                pass
            except Exception as error:
                raw.setdefault(name, f"{value!r:.20}: {error!r:.90}")
    assert not raw, raw
