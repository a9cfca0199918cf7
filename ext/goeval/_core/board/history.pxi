# A position with its history and rule options: the compiled half of goeval.Board.
#
# Colours and points are converted here, once, from what users write to what the core uses.


cdef str LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
cdef tuple COLOUR_NAMES = (None, "b", "w")
cdef tuple PLAYERS = (None, "Black", "White")


cpdef Colour colour_of(object colour) except -1:
    if isinstance(colour, str):
        if colour == "b":
            return BLACK
        if colour == "w":
            return WHITE
        if colour.lower() in ("b", "black"):
            return BLACK
        if colour.lower() in ("w", "white"):
            return WHITE
    raise GoevalError(f"{colour!r:.40} is not a colour: use b or w")


cdef Point parse_vertex(const Position* pos, str text) except -1:
    cdef Py_ssize_t i, length = len(text)
    cdef int letter = 0, number = 0, digit, column
    if length == 4 and text.lower() == "pass":
        return PASS
    if 2 <= length <= 3:
        letter = <int>(<Py_UCS4>text[0]) | 32  # to lower case
        for i in range(1, length):
            digit = <int>(<Py_UCS4>text[i]) - c"0"
            if not 0 <= digit <= 9:
                letter = 0
            number = number * 10 + digit
    if not c"a" <= letter <= c"z" or letter == c"i":
        raise GoevalError(f"{text!r:.40} is not a point: write a vertex such as D4 (there is no I)")
    column = letter - c"a" - (letter > c"i")
    if column >= pos.columns or not 1 <= number <= pos.rows:
        raise GoevalError(f"{text.upper()} is off the {pos.columns}x{pos.rows} board")
    return point_at(pos.rows - number, column)


cpdef Point point_of(CoreBoard board, object point) except -1:
    if type(point) is str:
        return parse_vertex(&board.pos, <str>point)
    if isinstance(point, str):
        return parse_vertex(&board.pos, str(point))
    try:
        row, column = point
        row, column = PyNumber_Index(row), PyNumber_Index(column)
    except (TypeError, ValueError):
        raise GoevalError(
            f"{point!r:.40} is not a point: give a vertex such as D4, or (row, column)"
        ) from None
    if not (0 <= row < board.pos.rows and 0 <= column < board.pos.columns):
        raise GoevalError(
            f"({row}, {column}) is off the {board.pos.columns}x{board.pos.rows} board")
    return point_at(row, column)


cpdef Point stone_of(CoreBoard board, object point) except -1:
    cdef Point p = point_of(board, point)
    if board.pos.head[p] == NOWHERE:
        raise GoevalError(f"there is no stone at {vertex_of(board, p)}")
    return p


cdef Point checked_point(const Position* pos, Point p) except -1:
    if not 0 <= p < POINTS or pos.colour[p] == EDGE:
        raise GoevalError("a point of the board is needed here, not a pass")
    return p


cpdef str vertex_of(CoreBoard board, Point p):
    if p == PASS:
        return "PASS"
    checked_point(&board.pos, p)
    return f"{LETTERS[column_of(p)]}{board.pos.rows - row_of(p)}"


def indices_of(CoreBoard board not None, Point p):
    """(row, column), top row first."""
    checked_point(&board.pos, p)
    return row_of(p), column_of(p)


def heads(CoreBoard board not None):
    """The first stone of each string, in reading order."""
    cdef Point p
    first = {}
    for p in range(first_point(), end_point(&board.pos)):
        if board.pos.head[p] != NOWHERE:
            first.setdefault(board.pos.head[p], p)
    return list(first.values())


def string_at(CoreBoard board not None, Point stone):
    """A string's stones, its liberties, and one stone of each enemy string beside it."""
    cdef Point q
    cdef int i
    cdef Position pos = board.pos  # making lists can run other threads
    if pos.head[checked_point(&pos, stone)] == NOWHERE:
        raise GoevalError(f"there is no stone at {vertex_of(board, stone)}")
    stones, liberties, enemies = [], set(), set()
    for _ in range(stones_of(&pos, stone)):
        stones.append(stone)
        for i in range(4):
            q = neighbour(stone, i)
            if pos.colour[q] == EMPTY:
                liberties.add(q)
            elif pos.colour[q] == other(pos.colour[stone]):
                enemies.add(pos.head[q])
        stone = pos.next[stone]
    return sorted(stones), sorted(liberties), sorted(enemies)


def cells(CoreBoard board not None):
    """A byte a point, top row first: 0 empty, 1 black, 2 white."""
    cdef char out[MAX_AREA]
    cdef int i, columns = board.pos.columns
    for i in range(board.pos.rows):
        memcpy(out + i * columns, &board.pos.colour[point_at(i, 0)], columns)
    return out[:board.pos.rows * columns]


def set_cells(CoreBoard board not None, bytes contents not None):
    """The inverse of `cells`. It forgets the history, or refuses and changes nothing."""
    cdef Position pos = board.pos
    if len(contents) != pos.rows * pos.columns or max(contents) > WHITE:
        raise GoevalError(f"these are not the points of a {pos.columns}x{pos.rows} board")
    cdef Point captured = read_cells(&pos, contents)
    if captured != NOWHERE:
        raise GoevalError(f"the string at {vertex_of(board, captured)} has no liberties")
    board.pos = pos
    board.turns = 0


def force(CoreBoard board not None, colour, point):
    """Plays a move even if it retakes a ko or is suicide, as records and ko threats need."""
    cdef Colour player = colour_of(colour)
    cdef Point p = point_of(board, point)
    if board.pos.head[p] != NOWHERE:
        raise IllegalMoveError(
            f"{PLAYERS[player]} cannot play {vertex_of(board, p)}: it is occupied")
    board.push(player, p)


def recent_moves(CoreBoard board not None, Py_ssize_t most):
    """The last moves, in order, as far back as the colours take turns and nobody passes."""
    cdef Colour following = board.next_colour
    cdef Undo move
    moves = []
    while len(moves) < min(most, board.turns):
        move = board.history[board.turns - 1 - len(moves)].move
        if move.point == PASS or move.colour == following:
            break
        moves.insert(0, (COLOUR_NAMES[move.colour], vertex_of(board, move.point)))
        following = move.colour
    return moves


def has_plain_rules(CoreBoard board not None):
    """Simple ko and no suicide, which is what the searches assume."""
    return not (board.allows_suicide or board.forbids_repeats)


def stone_hash(CoreBoard board not None):
    return board.pos.hash


def is_consistent(CoreBoard board not None):
    """Whether all that is kept incrementally agrees with a fresh count."""
    cdef Position fresh = board.pos
    cdef const Position* pos = &board.pos
    cdef Point p, head
    rebuild(&fresh)
    for p in range(first_point(), end_point(pos)):
        head = pos.head[p]
        if fresh.head[p] != fresh.head[head] or head != NOWHERE and (
            pos.head[pos.next[p]] != head
            or pos.liberties[head] != fresh.liberties[fresh.head[p]]
            or pos.stones[head] != fresh.stones[fresh.head[p]]
        ):
            return False
    return fresh.hash == pos.hash


cdef inline void count_prisoners(int* by_colour, const Undo* move, int sign) noexcept:
    if move.prisoners >= 0:
        by_colour[move.colour] += sign * move.prisoners
    else:  # a suicide
        by_colour[other(move.colour)] -= sign * move.prisoners


cdef class CoreBoard:
    def __cinit__(self):
        clear_position(&self.pos, MIN_SIZE, MIN_SIZE)
        self.next_colour = BLACK

    def __init__(self, columns=19, rows=None, *, bint suicide=False, bint superko=False):
        rows = columns if rows is None else rows
        try:
            fits = all([MIN_SIZE <= PyNumber_Index(n) <= MAX_SIZE for n in (columns, rows)])
        except TypeError:
            fits = False
        if not fits:
            raise GoevalError(f"a board has {MIN_SIZE} to {MAX_SIZE} lines each way, "
                              f"not {columns!r:.20}x{rows!r:.20}")
        clear_position(&self.pos, columns, rows)
        self.turns = 0
        self.allows_suicide = suicide
        self.forbids_repeats = superko

    def __dealloc__(self):
        PyMem_Free(self.history)

    cdef int push(self, Colour colour, Point p) except -1:
        cdef Turn* turn
        if self.turns == self.capacity:
            turn = <Turn*>PyMem_Realloc(self.history, (2 * self.capacity + 384) * sizeof(Turn))
            if turn == NULL:
                raise MemoryError
            self.history = turn
            self.capacity = 2 * self.capacity + 384
        turn = &self.history[self.turns]
        self.turns += 1
        turn.to_play = self.next_colour
        self.next_colour = other(colour)
        play(&self.pos, colour, p, &turn.move)
        count_prisoners(self.prisoners, &turn.move, 1)
        return 0

    cdef str why_illegal(self, Colour colour, Point p):
        """None if it is legal."""
        cdef Legality verdict = legality(&self.pos, colour, p)
        cdef Undo trial
        cdef Py_ssize_t i
        if verdict == OCCUPIED:
            return "it is occupied"
        if verdict == KO:
            return "it retakes the ko at once"
        if verdict == SUICIDE and not self.allows_suicide:
            return "it is suicide"
        if self.forbids_repeats and p != PASS:
            play(&self.pos, colour, p, &trial)
            reached = self.pos.hash
            undo(&self.pos, &trial)
            for i in range(self.turns + 1):
                if reached == (self.history[i].move.hash if i < self.turns else self.pos.hash):
                    return "it repeats an earlier position (superko)"
        return None

    def play(self, colour, point):
        """Plays a stone or "pass". An illegal move raises IllegalMoveError and changes nothing."""
        cdef Colour player = colour_of(colour)
        cdef Point p = point_of(self, point)
        cause = self.why_illegal(player, p)
        if cause is not None:
            raise IllegalMoveError(f"{PLAYERS[player]} cannot play {vertex_of(self, p)}: {cause}")
        self.push(player, p)

    def is_legal(self, colour, point):
        """Whether `play` would accept the move."""
        return self.why_illegal(colour_of(colour), point_of(self, point)) is None

    def undo(self):
        """Takes back the last move. Setup stones cannot be taken back."""
        if self.turns == 0:
            raise GoevalError("there is no move to undo")
        self.turns -= 1
        cdef const Undo* move = &self.history[self.turns].move
        undo(&self.pos, move)
        self.next_colour = self.history[self.turns].to_play
        count_prisoners(self.prisoners, move, -1)

    def copy(self):
        """An independent board with the same stones, history and rules."""
        cdef CoreBoard twin = type(self).__new__(type(self))
        if self.turns:
            twin.history = <Turn*>PyMem_Realloc(NULL, self.turns * sizeof(Turn))
            if twin.history == NULL:
                raise MemoryError
            memcpy(twin.history, self.history, self.turns * sizeof(Turn))
        twin.turns = twin.capacity = self.turns
        twin.pos = self.pos
        twin.next_colour = self.next_colour
        twin.prisoners = self.prisoners
        twin.allows_suicide = self.allows_suicide
        twin.forbids_repeats = self.forbids_repeats
        return twin

    def __getstate__(self):
        # The starting stones and the moves, so that a pickle outlives changes to the structs.
        cdef CoreBoard start = CoreBoard.copy(self)
        moves = start.moves
        for _ in moves:
            CoreBoard.undo(start)
        return {"size": self.size, "cells": cells(start), "moves": moves, "to_play": self.to_play,
                "first": start.to_play, "prisoners": (start.prisoners[1], start.prisoners[2]),
                "suicide": self.allows_suicide, "superko": self.forbids_repeats}

    def __setstate__(self, state):
        CoreBoard.__init__(self, *state["size"], suicide=state["suicide"], superko=state["superko"])
        set_cells(self, state["cells"])
        self.prisoners[BLACK], self.prisoners[WHITE] = state["prisoners"]
        self.to_play = state["first"]
        for colour, point in state["moves"]:
            force(self, colour, point)
        self.to_play = state["to_play"]

    def __getitem__(self, point):
        """The colour at a point: "b", "w" or None."""
        cdef Colour colour = self.pos.colour[checked_point(&self.pos, point_of(self, point))]
        return None if colour == EMPTY else COLOUR_NAMES[colour]

    @property
    def size(self):
        """(columns, rows)."""
        return self.pos.columns, self.pos.rows

    @property
    def to_play(self):
        """Whose turn it is. It can be set, and `play` does not enforce it."""
        return COLOUR_NAMES[self.next_colour]

    @to_play.setter
    def to_play(self, colour):
        self.next_colour = colour_of(colour)

    @property
    def ko(self):
        """The point where a ko may not be retaken now, or None."""
        return None if self.pos.ko == NOWHERE else vertex_of(self, self.pos.ko)

    @property
    def captures(self):
        """The stones that each colour has captured, as {"b": 3, "w": 0}."""
        return {"b": self.prisoners[BLACK], "w": self.prisoners[WHITE]}

    @property
    def moves(self):
        """The (colour, vertex) pairs that `undo` can take back, oldest first."""
        cdef Py_ssize_t i = 0
        cdef Undo move
        played = []
        while i < self.turns:
            move = self.history[i].move
            played.append((COLOUR_NAMES[move.colour], vertex_of(self, move.point)))
            i += 1
        return played
