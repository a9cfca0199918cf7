"""Has the teacher label the tables' positions, and shelves them."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple

import torch
from torch import Tensor

from training.network.curriculum import COURSES
from training.network.hardware import DEVICE
from training.network.katago_model import KataGoModel
from training.network.lines import Size
from training.network.model import Network, predict
from training.network.shelf import IMPOSSIBLE, Examples, Shelf
from training.network.tables import Answers, Questions, Table
from training.network.teacher import ask, even_komi
from training.network.workers import Worker

_POSITIONS_A_LINE = 150  # at least, or the lines would never reach their ends


@torch.no_grad()
def label(teacher: KataGoModel, student: Network, questions: Questions) -> tuple[Examples, Answers]:
    """The student guesses the lead, for the komi, and shows what it does not know."""
    planes, pools, packed, playable, local, centre, _, human, black_to_play = (
        torch.as_tensor(array).to(DEVICE) for array in questions
    )
    guess = predict(student, planes, pools, torch.zeros_like(centre))
    found = ask(teacher, packed, even_komi(guess.lead, black_to_play, guess.ownership.shape[1]))
    is_sound = torch.column_stack(found).isfinite().all(1)  # half precision can overflow
    logits, ownership, lead, deviation = (output.nan_to_num(0, 0, 0) for output in found)
    policy, guessed = _among(logits, playable), _among(guess.policy, playable)
    wanted = _among(policy, local)
    surprise = (wanted.exp() * (wanted - _among(guessed, local))).sum(1).nan_to_num() * is_sound
    # A move that is worth little is seldom a problem's answer, however surprising.
    surprise *= (0.3 + 1.5 * (policy.exp() * local).sum(1)).clamp(max=1)
    examples = Examples(
        planes=planes,
        pools=pools,
        policy=policy.half(),
        ownership=(127 * ownership).round().to(torch.int8),
        lead=lead,
        deviation=deviation,
        local=local,
        centre=centre,
        human=human,
        surprise=surprise,
        is_sound=is_sound,
    )
    return examples, [rows.cpu().numpy() for rows in (policy, guessed, ownership, surprise)]


def _among(logits: Tensor, moves: Tensor) -> Tensor:
    return logits.masked_fill(~moves, IMPOSSIBLE).log_softmax(1)


def shelf_of(table: Table, rounds: int, teacher: KataGoModel, student: Network) -> Shelf:
    """The first so many positions of each line."""
    questions = table.advance(None)
    lines, rows, columns, _ = questions.planes.shape
    shelf = Shelf((columns, rows), rounds * lines)
    for number in range(rounds):
        examples, answers = label(teacher, student, questions)
        shelf.add(examples, questions.reached_by, (number - 1) * lines)
        questions = table.advance(answers)
    return shelf


class _Waiting(NamedTuple):
    worker: Worker
    questions: Future[Questions]
    last: int  # where on the shelf the table's last positions start


class Labeller:
    """Fills a shelf for each course, keeping them all about equally full."""

    def __init__(self, workers: Sequence[Worker], positions: int, batch: int) -> None:
        self.shelves: dict[Size, Shelf] = {}
        self._queues: dict[Size, deque[_Waiting]] = {}
        for size, course in COURSES.items():
            lines = max(round(course.lines * batch), 1)
            rounds = max(round(course.positions * positions / lines), 1)
            self.shelves[size] = Shelf(size, rounds * lines)
            self._queues[size] = deque(
                _Waiting(worker, worker.advance(size, lines, None), 0)
                for worker in workers[: max(rounds // _POSITIONS_A_LINE, 1)]
            )

    @property
    def fullness(self) -> float:
        return min(shelf.fullness for shelf in self.shelves.values())

    def label_a_table(self, teacher: KataGoModel, student: Network) -> None:
        size, shelf = min(self.shelves.items(), key=lambda item: item[1].fullness)
        worker, future, last = self._queues[size].popleft()
        questions = future.result()
        examples, answers = label(teacher, student, questions)
        future = worker.advance(size, len(examples.lead), answers)
        self._queues[size].append(_Waiting(worker, future, shelf.count))
        shelf.add(examples, questions.reached_by, last)
