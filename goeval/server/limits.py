"""The most that a request may ask for."""

MOST_BYTES = 4 * 2**20
MOST_UNPACKED = 8 * MOST_BYTES
MOST_NODES = 100_000  # in a game that is uploaded
MOST_SECONDS = 60
LONGEST_LINE = 5_000  # nodes; each step replays the line from its start
