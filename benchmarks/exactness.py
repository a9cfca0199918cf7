"""How many strings of a corpus's last positions get an exact entropy, and the slowest of them."""

import time

from corpus import parse_folder, records

import goeval


def main() -> None:
    boards = [record.board() for record in records(parse_folder(__doc__))]
    strings = [(board, string.stones[0]) for board in boards for string in board.strings()]
    print(f"{len(strings):,} strings in {len(boards):,} positions")
    for variant in ("raw", "no-self-atari"):
        estimates, slowest = 0, 0.0
        for board, stone in strings:
            started = time.process_time()
            estimates += not goeval.entropy(board, stone, variant).exact
            slowest = max(slowest, time.process_time() - started)
        print(
            f"{variant:14} {1 - estimates / max(1, len(strings)):9.4%} exact "
            f"({estimates} estimates); slowest string {slowest * 1000:.1f} ms"
        )


if __name__ == "__main__":
    main()
