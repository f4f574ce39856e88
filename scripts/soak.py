#!/usr/bin/env python3
"""Sends a million distinct puzzles to a fresh server on loopback, and checks that its memory stays flat.

Every answer is replayed. The cache and the tables fill early, so memory counts as flat when the second
half of the run adds next to nothing. Exits 1 when it does not. Needs Linux.
"""

import itertools
import json
import random
import sys
import time
from collections.abc import Iterator
from contextlib import closing

import boards
import servers
from servers import require

SIDE = 4
# Long enough to reach tens of millions of boards, short enough that each is easy.
WALK_STEPS = 24
SAMPLES = 10
ALLOWED_GROWTH_MIB = 4


def distinct_boards() -> Iterator[boards.Board]:
    rng, seen = random.Random(1), set[bytes]()
    while True:
        board = boards.walked(rng, SIDE, WALK_STEPS)
        if bytes(board) not in seen:
            seen.add(bytes(board))
            yield board


def solve_all(port: int, batch: Iterator[boards.Board]) -> None:
    with closing(servers.connect(port)) as connection:
        for board in batch:
            connection.request(
                "POST", "/solve", json.dumps(boards.request(board, boards=False, moves=False)).encode()
            )
            reply = json.load(connection.getresponse())
            require(reply["status"] == "solved", f"{board} got {reply}")
            require(reply["lower_bound"] <= WALK_STEPS, f"{board} got too high a bound")
            boards.referee(board, reply)


def main() -> int:
    parser = servers.parser(__doc__, "release")
    parser.add_argument("--puzzles", type=int, default=1_000_000, help="default: %(default)s")
    parser.add_argument("--memory-mib", type=int, default=256, help="default: %(default)s")
    args = parser.parse_args()
    source, batch, samples = distinct_boards(), args.puzzles // SAMPLES, []
    with servers.solver(args.binary, "--memory", f"{args.memory_mib}MiB") as server:
        began = time.monotonic()
        print(f"{'puzzles':>9}{'seconds':>9}{'MiB':>8}")
        for sample in range(SAMPLES + 1):
            solve_all(server.port, itertools.islice(source, batch if sample else 0))
            samples.append(servers.resident_mib(server.pid))
            print(f"{sample * batch:9}{time.monotonic() - began:9.0f}{samples[-1]:8.1f}", flush=True)
        peak = servers.resident_mib(server.pid, peak=True)
    growth = samples[-1] - samples[SAMPLES // 2]
    flat = growth <= ALLOWED_GROWTH_MIB and peak < args.memory_mib
    print(
        "ok    " if flat else "MISSED", f"the second half added {growth:.1f} MiB; the peak was {peak:.0f} MiB"
    )
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main())
