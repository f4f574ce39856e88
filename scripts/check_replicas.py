#!/usr/bin/env python3
"""Checks that replicas share answers through a real store, and outlive its freezing and its death."""

import functools
import random
import signal
from collections.abc import Iterable
from pathlib import Path

import boards
import servers
from servers import Json, Solver, Store, require

# No solver proves a 6x6 board, so each search uses its whole limit and is worth sharing.
HARD_SIDE = 6
TIME_LIMIT_MS = 500
# Far below the waits that a blocked store would cause, and far above those of a busy machine.
LONGEST_REPLY_MS = 10_000
# A store that is slow for a moment is only a miss, so one miss proves nothing.
ATTEMPTS = 10
WRITE_WAIT_S = 3.0


def solve(replica: Solver, board: boards.Board) -> Json:
    reply = replica.solve(boards.request(board, time_limit_ms=TIME_LIMIT_MS, boards=False))
    boards.referee(board, reply)
    require(reply["elapsed_ms"] < LONGEST_REPLY_MS, f"a reply took {reply['elapsed_ms']} ms")
    return reply


def check_sharing(rng: random.Random, store: Store, first: Solver, second: Solver) -> None:
    for _ in range(ATTEMPTS):
        board = boards.solvable(rng, HARD_SIDE)
        store.ask("FLUSHALL")
        found = solve(first, board)
        require(not found["cached"], "a new puzzle was served as cached")
        if servers.eventually(store.keys, WRITE_WAIT_S) and (served := solve(second, board))["cached"]:
            require(served["moves"] == found["moves"], "the shared answer changed on its way")
            return
    raise servers.CheckError("the second replica never served the first one's answer as cached")


def check_answering(rng: random.Random, replicas: Iterable[Solver]) -> None:
    for replica in replicas:
        for side in (3, HARD_SIDE, HARD_SIDE):
            reply = solve(replica, boards.solvable(rng, side))
            require(reply["status"] == "solved", f"a {side}x{side} board got the status {reply['status']}")
        require(replica.is_ready(), "a replica stopped being ready")


def check(binary: Path) -> None:
    rng = random.Random(1)
    with servers.store() as store:
        url = f"redis://localhost:{store.port}"
        replica = functools.partial(servers.solver, binary, "--memory", "256MiB", "--valkey-url", url)
        with replica() as first, replica() as second:
            check_sharing(rng, store, first, second)
            print("ok: the second replica serves the first one's answer as cached")
            store.process.send_signal(signal.SIGSTOP)
            check_answering(rng, (first, second))
            print("ok: both answer while the store is frozen")
            store.process.send_signal(signal.SIGCONT)
            check_sharing(rng, store, second, first)
            print("ok: they share again once it thaws")
            store.process.kill()
            store.process.wait()
            check_answering(rng, (first, second))
            print("ok: both answer once it is killed")
        with replica() as late:
            check_answering(rng, (late,))
            print("ok: a new replica starts and answers without it")


if __name__ == "__main__":
    check(servers.parser(__doc__, "debug").parse_args().binary)
