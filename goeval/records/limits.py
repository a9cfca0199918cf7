"""The most that one file may hold. Board sizes are limited by the core."""

MAX_FILE_BYTES = 256 * 2**20  # held at once; a collection is streamed, and can be larger
MAX_COUNTED_BYTES = 16 * 2**20  # of the games after a chosen one, read only to say how many
MAX_GAME_BYTES = 32 * 2**20
MAX_NODES = 1_000_000  # in one game, variations included
MAX_NESTING = 100_000
MAX_SETUP_POINTS = 1_000_000  # in one line; `AB[aa:ss]` counts 361
MAX_WARNINGS = 50  # listed about a game's syntax, and again about its Go; the rest are counted
