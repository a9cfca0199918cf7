"""The network's recipe, at a toy size."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from gtp_client import katago_files
from numpy.lib.stride_tricks import sliding_window_view

if not find_spec("torch"):  # CI installs it for this folder
    pytest.skip("PyTorch is not installed", allow_module_level=not os.environ.get("CI"))

sys.path.append(str(Path(__file__).parents[2]))

import torch

from goeval import Board, KataGo, load
from goeval.estimate import network
from goeval.weights import write_weights
from training.network import examples
from training.network.batches import Library
from training.network.examples import Line, label, positions_of
from training.network.export import to_onnx
from training.network.fitting import Run, losses
from training.network.katago_model import KataGoModel
from training.network.model import predict
from training.network.records import unscored_games
from training.network.rounds import Job

SIZE = 6, 5


@pytest.fixture(scope="module")
def teacher():
    return KataGoModel(Path(katago_files()[1]))


@pytest.fixture(scope="module")
def work(tmp_path_factory, teacher):
    work = tmp_path_factory.mktemp("work")
    torch.save(Run(2, 16, 1).network, work / "student.pt")
    for source, count in {"games": 3, "sekis": 1, "variations": 8}.items():
        starts = (work / "games-6x5.examples",)
        job = Job(work / f"{source}-6x5.examples", source, SIZE, (1,), count, starts)
        job.run(work / "student.pt")
        examples.save(label(teacher, examples.load(job.unlabelled)), job.path)
    return work


@pytest.fixture(scope="module")
def library(work):
    return Library(work.glob("*.examples"), batch=8)


def test_the_teacher_answers_as_katago_does(teacher):
    record = load(Path(__file__).parents[2] / "sgf_samples/game-9x9.sgf")
    boards = {turn: record.board(turn) for turn in range(len(record.moves) + 1)}
    found = label(teacher, positions_of([Line(0, boards)]))
    with KataGo(katago_files()[1]) as katago:
        wanted = katago.estimate(list(boards.values()), komi=7.5)
    signs = np.where(found["black_to_play"], 1, -1)
    policies = found["policy"].float().exp().numpy() - [one.policy for one in wanted]
    owners = (
        found["ownership"].numpy().T * signs / 127
        - np.array([e.ownership.ravel() for e in wanted]).T
    )
    leads = np.array([one.lead + 7.5 for one in wanted])
    assert np.abs(policies).sum(1).mean() < 0.03  # their ladders differ a little
    assert np.abs(owners).mean() < 0.01
    assert np.abs(found["lead"].numpy() * signs - leads).mean() < 0.2
    assert np.abs(found["cost"][:-1].numpy() + np.diff(leads) * signs[:-1]).mean() < 0.3


def test_a_variation_is_held_out_with_its_game(work):
    games, variations = (
        examples.load(work / f"{source}-6x5.examples")["game"].tolist()
        for source in ("games", "variations")
    )
    assert len(variations) >= 8
    assert set(variations) <= set(games)


def test_labels_turn_with_the_board(library):
    for step in range(16):
        batch = library.draw(1, step)
        assert not batch.policy[:, :-1][batch.stones].any()
        played = torch.nn.functional.pad(batch.stones, (0, 1)).gather(1, batch.played[:, None])
        assert not played[batch.cost.isfinite()].any()


@pytest.mark.parametrize("symmetry", range(8))
def test_a_window_shows_a_part_of_the_board_and_teaches_no_score(library, symmetry):
    whole, part = (
        library.shelves["6x5"].draw(8, shape, symmetry, torch.Generator().manual_seed(1))
        for shape in ((5, 6), (3, 4))
    )
    shape = part.planes.shape[1:3]
    for owners, board, within in zip(whole.ownership, whole.planes, part.ownership, strict=True):
        windows = sliding_window_view(owners.reshape(board.shape[:2]), shape)
        assert (windows == within.reshape(shape).numpy()).all((2, 3)).any()
    outputs = predict(Run(2, 16, 1).network, part.planes, part.pools, part.played)
    found = losses(outputs, part)
    assert {name for name, loss in found.items() if loss > 0} == {"policy", "ownership"}


def test_a_resumed_run_ends_where_an_unbroken_one_does(library, tmp_path):
    whole = Run(2, 16, 1)
    whole.train(library, 4)
    Run(2, 16, 1, tmp_path / "run.pt").train(library, 2)
    resumed = Run(2, 16, 1, tmp_path / "run.pt")
    resumed.train(library, 4)
    assert all(map(torch.equal, whole.network.parameters(), resumed.network.parameters()))
    assert not torch.equal(whole.network.stem.weight, Run(2, 16, 1).network.stem.weight)


def test_the_export_answers_as_the_model_does(tmp_path):
    model, board = Run(2, 16, 1).network, Board.from_diagram(".XO..\nXO..X\n..O..")
    write_weights(tmp_path / "toy.onnx", to_onnx(model), recipe="", data={})
    (found,) = network.Network(1, tmp_path / "toy.onnx").estimate([board])
    shown = positions_of([Line(0, {0: board})])
    outputs = predict(model, shown["planes"], shown["pools"], torch.tensor([0]))
    assert found.lead == pytest.approx(outputs.lead.item(), abs=1e-3)
    assert found.cost[0] == pytest.approx(outputs.cost.item(), abs=1e-3)


def test_scored_games_are_skipped_under_any_name(tmp_path):
    (tmp_path / "games").mkdir()
    for name, move in {"suite": "aa", "copy": "aa", "labelled": "bb", "free": "cc"}.items():
        (tmp_path / "games" / f"{name}.sgf").write_text(f"(;SZ[9];B[{move}])")
    (tmp_path / "life.tst").write_text("loadsgf games/suite.sgf 1\n")
    (tmp_path / "games.jsonl").write_text('{"file": "games/labelled.sgf"}\n')
    assert unscored_games(tmp_path) == {(9, 9): [tmp_path / "games/free.sgf"]}
