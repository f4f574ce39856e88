"""Square boards to send, and a referee for the replies that shares no code with the server."""

import functools
import math
import random

from servers import Json, require

# The cells row by row. The goal is always `ordered`: 1, 2, ... and then the blank.
Board = tuple[int, ...]

BLANK = 0
OFFSETS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def ordered(side: int) -> Board:
    return (*range(1, side * side), BLANK)


@functools.cache
def neighbours(side: int) -> list[dict[str, int]]:
    """For each cell, the cell that lies in each direction."""
    return [
        {
            letter: (row + down) * side + column + across
            for letter, (down, across) in OFFSETS.items()
            if 0 <= row + down < side and 0 <= column + across < side
        }
        for row in range(side)
        for column in range(side)
    ]


def is_solvable(board: Board) -> bool:
    """Each move is one swap and one step of the blank, so the two counts have the same parity."""
    side = math.isqrt(len(board))
    homes = [(tile - 1) % len(board) for tile in board]
    swaps = 0
    for cell in range(len(homes)):
        while (home := homes[cell]) != cell:
            homes[cell], homes[home] = homes[home], home
            swaps += 1
    return swaps % 2 == sum(divmod(board.index(BLANK), side)) % 2


def shuffled(rng: random.Random, side: int) -> Board:
    """Any board, solvable or not."""
    return tuple(rng.sample(ordered(side), side * side))


def solvable(rng: random.Random, side: int) -> Board:
    while not is_solvable(board := shuffled(rng, side)):
        pass
    return board


def walked(rng: random.Random, side: int, steps: int) -> Board:
    """A board at most `steps` moves from the goal."""
    cells = list(ordered(side))
    blank = before = len(cells) - 1
    for _ in range(steps):
        target = rng.choice([cell for cell in neighbours(side)[blank].values() if cell != before])
        cells[blank], cells[target] = cells[target], BLANK
        before, blank = blank, target
    return tuple(cells)


@functools.cache
def distances_3x3() -> dict[Board, int]:
    """Every solvable 3x3 board's shortest length, by breadth-first search."""
    distances = {ordered(3): 0}
    queue = [ordered(3)]
    for board in queue:
        blank = board.index(BLANK)
        for target in neighbours(3)[blank].values():
            cells = list(board)
            cells[blank], cells[target] = cells[target], BLANK
            if (child := tuple(cells)) not in distances:
                distances[child] = distances[board] + 1
                queue.append(child)
    return distances


def request(board: Board, **options: object) -> Json:
    return {"start": board, "goal": "ordered", **options}


def referee(board: Board, reply: Json) -> None:
    """Raises CheckError unless the reply to `request(board)` is true."""
    shortest = distances_3x3().get(board) if len(board) == len(ordered(3)) else None
    if reply["status"] == "unsolvable":
        require(not is_solvable(board), "a solvable board was called unsolvable")
        return
    require(is_solvable(board), f"an unsolvable board got the status {reply['status']}")
    require(shortest is None or reply["lower_bound"] <= shortest, "the lower bound is too high")
    if reply["status"] == "solved":
        require(reply["lower_bound"] <= reply["length"], "the lower bound is above the length")
        require(reply["optimal"] == (reply["lower_bound"] == reply["length"]), "`optimal` defies the bound")
        replay(board, reply)


def replay(board: Board, reply: Json) -> None:
    """Plays the notation, and holds `moves` and `boards` against it where the reply has them."""
    side, cells, blank = math.isqrt(len(board)), list(board), board.index(BLANK)
    letters, moves, boards = reply["notation"]["blank"], reply["moves"], reply["boards"]
    require(len(letters) == reply["length"], "the notation has the wrong length")
    require(moves is None or len(moves) == len(letters), "`moves` has the wrong length")
    require(boards is None or len(boards) == len(letters) + 1, "`boards` has the wrong length")
    steps = neighbours(side)
    for index, letter in enumerate(letters):
        require(letter in steps[blank], "a move leaves the board")
        source = steps[blank][letter]
        if moves:
            told = (moves[index]["tile"], tuple(moves[index]["from"]), tuple(moves[index]["to"]))
            require(told == (cells[source], divmod(source, side), divmod(blank, side)), "a move is misstated")
        cells[blank], cells[source] = cells[source], BLANK
        blank = source
        if boards:
            require([cell for row in boards[index + 1] for cell in row] == cells, "a board is misstated")
    require(tuple(cells) == ordered(side), "the moves miss the goal")
