"""The network's recipe, at a toy size."""

import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from gtp_client import katago_files
from numpy.lib.stride_tricks import sliding_window_view

if not find_spec("torch"):  # CI installs it for this folder
    pytest.skip("PyTorch is not installed", allow_module_level=not os.environ.get("CI"))

sys.path.append(str(Path(__file__).parents[2]))

import torch

from goeval import Board, KataGo, load
from goeval._core.entropy import INPUT_PLANES
from goeval.estimate.network import Network as Exported
from training.network import __main__ as training, ablation, export, packing
from training.network.curriculum import COURSES
from training.network.cutting import around, book_moves, framed
from training.network.games import read_games
from training.network.katago_model import KataGoModel
from training.network.labelling import label, shelf_of
from training.network.ladders import ladder
from training.network.learner import Learner
from training.network.lines import Answer, Focus, Material, Position
from training.network.losses import losses, outputs_of, validate
from training.network.mining import tip
from training.network.model import SHIPPED, Network, load_network, predict
from training.network.playing import opening
from training.network.problems import problem
from training.network.rounding import MOST_WEIGHT, rounded
from training.network.tables import Table, questions_of
from training.network.teacher import ask

ROOT = Path(__file__).parents[2]
RECORDS = sorted(ROOT.glob("benchmarks/games/*.sgf"))
SIZE = 6, 5


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="module")
def teacher():
    return KataGoModel(Path(katago_files()[1]))


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "games.xz"
    packing.main([str(path), *map(str, RECORDS)])
    return path


def material(size, games):
    return Material(size, read_games(games), np.random.default_rng(1))


@pytest.fixture(scope="module")
def shelf(teacher, games):
    torch.manual_seed(1)
    return shelf_of(Table(material(SIZE, games), {opening: 1}, 8), 12, teacher, Network(2, 16))


def test_packed_games_keep_their_stones_moves_and_ranks(tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[19]BR[13k]WR[2d]AB[dp][qd]AW[ab];W[cb];B[];W[sa])")
    packing.main([str(tmp_path / "games.xz"), str(tmp_path / "a.sgf")])
    (game,), record = read_games(tmp_path / "games.xz"), load(tmp_path / "a.sgf")
    assert all(game.board(turn) == record.board(turn) for turn in range(4))
    assert (game.board(0).to_play, game.band("b"), game.band("w")) == ("w", 0, 3)


def test_the_teacher_answers_as_katago_does(teacher):
    record = load(ROOT / "sgf_samples/game-9x9.sgf")
    boards = [record.board(turn) for turn in range(len(record.moves) + 1)]
    questions = questions_of([Position(board) for board in boards])
    signs = np.where(questions.black_to_play, 1, -1)
    found = ask(teacher, torch.tensor(questions.teacher_planes), torch.tensor(-7.5 * signs).float())
    with KataGo(katago_files()[1]) as katago:
        wanted = katago.estimate(boards, komi=7.5)
    policy = found.policy.masked_fill(~torch.tensor(questions.playable), -1e4).softmax(1).numpy()
    owners = found.ownership.numpy() * signs[:, None] - [one.ownership.ravel() for one in wanted]
    assert np.abs(policy - [one.policy for one in wanted]).sum(1).mean() < 0.03  # ladders differ
    assert np.abs(owners).mean() < 0.01
    assert np.abs(found.lead.numpy() * signs - [one.lead + 7.5 for one in wanted]).mean() < 0.2


@pytest.mark.parametrize("size", COURSES, ids=str)
def test_a_position_that_follows_is_one_move_after_the_last(size, games):
    area, rng = size[0] * size[1], np.random.default_rng(1)
    for source in COURSES[size].sources:
        table, answers, last = Table(material(size, games), {source: 1}, 1), None, None
        for _ in range(20):
            questions = table.advance(answers)
            assert questions.planes.shape[1:3] == size[::-1]
            assert questions.local.any() and not (questions.local & ~questions.playable).any()
            if (move := questions.reached_by[0]) >= 0:
                assert last.playable[0, move]
                assert last.black_to_play != questions.black_to_play
            policy, last = rng.normal(-3, 1, (1, area + 1)), questions
            answers = [policy, policy, np.linspace(-1, 1, area)[None], [1.0]]


def test_a_problem_stands_alone_and_has_a_few_local_moves(teacher, games):
    table, answers, student = Table(material((19, 19), games), {problem: 1}, 4), None, Network(2, 8)
    game = table.advance(answers)
    questions = table.advance(label(teacher, student, game)[1])
    is_problem = questions.centre >= 0
    assert is_problem.any()
    assert not questions.planes[is_problem][..., -3:].any()
    assert (questions.local[is_problem].sum(1) < 100).all()
    assert not questions.local[is_problem, -1].any()


def test_a_frame_is_alive_and_has_the_colour_of_the_wall():
    board = Board(11)
    board.setup(black=["C1", "C2", "B3", "A3"], white=["D1", "D2", "D3", "C4", "B4", "A4"])
    inside, filled = around(book_moves(stones := board.to_array()), 1), framed(stones)
    assert np.array_equal(filled[inside], stones[inside])
    assert set(filled[~inside]) == {0, -1}
    assert len(Board.from_array(filled).pass_alive()) >= np.count_nonzero(filled[~inside])


def test_the_losing_side_is_helped_until_it_wins(games):
    board = Board.from_diagram(".O.O.OX\nOOOOOOX\nXXXXXXX\n.......")
    stake = board.to_array() < 0
    line = tip(material((7, 4), games), board, Focus((0, 0), np.ones_like(stake)), stake)
    shown = [next(line).board]
    with pytest.raises(StopIteration) as stop:
        for owner in (-1, -1, -1, -1, 1):
            shown.append(line.send(Answer(None, None, np.full(28, owner), 0.0)).board)
    totals = [one.to_array().sum() for one in shown]
    assert len(totals) == 5 and totals == sorted(totals) and totals[0] < totals[-1]
    assert stop.value.value == shown[-1]


def test_ladders_are_ataris_and_extensions(games):
    source = material((19, 19), games)
    shown = [position for _ in range(40) for position in ladder(source)]
    assert shown
    for board in (position.board for position in shown if position.follows):
        assert min(len(string.liberties) for string in board.strings()) <= 2
    assert any(len(position.board.moves) > 8 for position in shown)


def test_labels_turn_with_the_board_and_pairs_are_a_move_apart(shelf):
    batch = shelf.draw(64, SIZE)
    assert not batch.policy.exp()[:, :-1][batch.stones].any()
    assert not batch.local[:, :-1][batch.stones].any()
    assert (batch.played[:16] >= 0).all()
    for before, after, move in zip(batch.stones, batch.stones[-16:], batch.played, strict=False):
        assert (after & ~before).nonzero().flatten().tolist() == [move][: move < 30]
    assert torch.allclose(batch.cost[:16], batch.lead[:16] + batch.lead[-16:])


def test_a_window_shows_a_part_of_a_board_and_teaches_no_score(shelf):
    ((whole, _),), part = shelf.in_order(shelf.count), shelf.draw(16, (4, 3))
    boards = whole.ownership.numpy().reshape(-1, 5, 6)
    views = np.concatenate([boards[:, ::down, ::across] for down in (1, -1) for across in (1, -1)])
    windows = sliding_window_view(views, (3, 4), (1, 2))
    for within in part.ownership.numpy().reshape(-1, 3, 4):
        assert (windows == within).all((3, 4)).any()
    found = losses(outputs_of(Network(2, 16), part), part)
    assert {name for name, loss in found.items() if loss} == {"policy", "local policy", "ownership"}


def test_steps_lower_the_errors(shelf):
    torch.manual_seed(1)
    learner = Learner(Network(2, 16), 8)
    before = validate(learner.average, shelf, 64)
    for _ in range(120):
        learner.step(shelf, SIZE, 0.02)
    after = validate(learner.average, shelf, 64)
    assert all(after[name] < before[name] for name in ("policy loss", "survival error"))


def test_rounding_beats_the_nearest_and_cannot_overflow():
    torch.manual_seed(1)
    layer, inputs = torch.nn.Linear(40, 8), 50 * torch.rand(500, 6) @ torch.rand(6, 40)
    padded = torch.nn.functional.pad(inputs, (0, 1), value=1)
    weight, scale, bias = rounded(layer, padded.T @ padded / 500, torch.ones(40))
    nearest = (layer.weight / scale[:, None]).round()
    errors = [(inputs @ w.T * scale + bias - layer(inputs)).std(0) for w in (1.0 * weight, nearest)]
    assert (errors[0] < errors[1]).all()
    assert weight.abs().max() <= MOST_WEIGHT and 2 * 255 * MOST_WEIGHT < 2**15


def differences(model, exported, boards):
    """The mean ones, between the two networks' outputs. The boards have Black to play."""
    questions = questions_of([Position(board) for board in boards])
    with torch.no_grad():
        wanted = predict(
            model,
            torch.tensor(questions.planes),
            torch.tensor(questions.pools),
            precision=torch.float32,
        )
    with patch("goeval.estimate.network._stones_played", lambda board: (0, 0)):  # upright too
        found = exported.estimate(boards)
    playable = torch.tensor(questions.playable)
    policy, human = wanted.policy.exp() * playable, wanted.human.exp() * playable[:, None, :-1]
    pairs = {
        "policy": policy / policy.sum(1, keepdim=True),
        "human": human / human.sum(2, keepdim=True),
        "ownership": (wanted.ownership / 2).tanh(),
        "lead": wanted.lead,
        "cost": wanted.cost,
    }
    errors = {}
    for name, values in pairs.items():
        gaps = np.abs(
            np.reshape([getattr(one, name) for one in found], values.shape) - values.numpy()
        )
        errors[name] = (gaps.sum(-1) if name in ("policy", "human") else gaps).mean()
    return errors


def test_the_built_in_network_is_the_export_of_the_kept_weights():
    boards = [load(path).board(turn) for path in RECORDS[:4] for turn in (20, 70, 120)]
    errors = differences(load_network(SHIPPED), Exported(), boards)
    limits = {"policy": 0.12, "human": 0.12, "ownership": 0.01, "lead": 0.6, "cost": 0.5}
    assert {name for name, limit in limits.items() if errors[name] > limit} == set(), errors


def test_a_run_ends_in_a_network_that_goeval_reads(games, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_HELD_OUT_ROUNDS", 2)
    weights, onnx = tmp_path / "weights.pt", tmp_path / "toy.onnx"
    options = "--blocks 2 --width 16 --minutes 0.15 --positions 10 --batch 8 --workers 1"
    training.main([katago_files()[1], str(games), str(games), str(weights), *options.split()])
    export.main([str(weights), str(games), str(onnx), "--credit", "GNU Go", "--positions", "40"])
    data = json.loads(onnx.with_suffix(".json").read_text())["data"]
    assert data["games"] == "GNU Go" and "survival error" in data["held out"]["games"]
    board = Board.from_diagram(".XO..\nXO..X\n..O..")
    errors = differences(load_network(weights), Exported(1, onnx), [board])
    limits = {"policy": 0.2, "human": 0.2, "ownership": 0.1, "lead": 1.5, "cost": 1.0}
    assert {name for name, limit in limits.items() if errors[name] > limit} == set(), errors


def test_the_ablation_hides_the_planes_that_it_says(teacher, games):
    shelf = shelf_of(Table(material((19, 19), games), {opening: 1}, 2), 4, teacher, Network(2, 8))
    network, batch = ablation.trained(ablation.STONES, 1, shelf, 2, 4), shelf.draw(4, (19, 19))
    policy = outputs_of(network, batch).policy
    for name, is_seen in {"own-entropy": False, "liberties": False, "line": True}.items():
        planes = batch.planes.clone()
        planes[..., INPUT_PLANES.index(name)] = 7
        assert (
            torch.equal(outputs_of(network, batch._replace(planes=planes)).policy, policy)
            != is_seen
        )
