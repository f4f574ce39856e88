#!/usr/bin/env python3
"""Overloads a fresh server on loopback with easy, hard, huge and malformed requests, then judges it.

A hard or huge request would keep one worker busy for its whole time limit, so the server's capacity is
`workers / time limit` of them a second. They arrive at `--overload` times that rate, answered or not.

The client must not disturb what it measures: easy requests come from a process of their own, and replies
go to disk unread, to be replayed after the run. Exits 1 when a target is missed. Needs Linux.
"""

import argparse
import gzip
import http.client
import json
import os
import pickle
import random
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path

import boards
import servers
from servers import CheckError, Json, require

TIME_LIMIT_MS = 2000
ALLOWED_OVERRUN_MS = 250
ALLOWED_EASY_P99_MS = 50
EASY_A_SECOND = 100
MALFORMED_A_SECOND = 10
MOST_IN_FLIGHT = 900
NO_REPLY = 0
# A whole reply for a 50x50 board is tens of megabytes, which take a second to replay.
SHARE_OF_WHOLE_HUGE_REPLIES = 0.1

MALFORMED = (
    b'{"start": [[1, 2], [3',
    b'{"start": "12/3.", "goal": "ordered", "time_limit_ms": -1}',
    b'{"start": "12/3.", "goal": "12/4."}',
    b'{"start": [[1, 2, 3], [0]], "goal": "ordered"}',
    b'{"start": "\xff\xfe", "goal": "ordered"}',
    b'{"start": ' + b"[" * 100_000,
    json.dumps(boards.request(boards.ordered(60))).encode(),
    b'{"goal": "ordered", "start": "' + b"1 " * 500_000 + b'"}',
    b" " * 1_100_000,
)

# A body, and its board unless it is malformed.
Request = tuple[bytes, boards.Board | None]


def puzzle(board: boards.Board, **options: object) -> Request:
    return json.dumps(boards.request(board, time_limit_ms=TIME_LIMIT_MS, **options)).encode(), board


def easy(rng: random.Random) -> Request:
    return puzzle(boards.solvable(rng, 3) if rng.randrange(10) else boards.shuffled(rng, 3))


def medium(rng: random.Random) -> Request:
    return puzzle(boards.solvable(rng, 4))


def hard(rng: random.Random) -> Request:
    return puzzle(boards.solvable(rng, rng.choice((5, 5, 6, 7))))


def huge(rng: random.Random) -> Request:
    whole = rng.random() < SHARE_OF_WHOLE_HUGE_REPLIES
    return puzzle(boards.solvable(rng, rng.choice((12, 20, 30, 50))), boards=whole, moves=whole)


def malformed(rng: random.Random) -> Request:
    return rng.choice(MALFORMED), None


# Each kind of request, with how many arrive in a second.
Mix = dict[Callable[[random.Random], Request], float]


@dataclass
class Exchange:
    kind: str
    board: boards.Board | None
    status: int = NO_REPLY
    waited_ms: float = 0.0  # From connecting until the reply began.
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""

    def reply(self) -> Json:
        is_packed = self.headers.get("content-encoding") == "gzip"
        return dict(json.loads(gzip.decompress(self.body) if is_packed else self.body))


def exchange(port: int, kind: str, request: Request) -> Exchange:
    body, board = request
    began = time.perf_counter()
    try:
        with closing(servers.connect(port)) as connection:
            # A server may refuse a large body before it has all been sent.
            with suppress(BrokenPipeError, ConnectionResetError):
                connection.request("POST", "/solve", body, {"Accept-Encoding": "gzip"})
            response = connection.getresponse()
            waited_ms = (time.perf_counter() - began) * 1000
            headers = {name.lower(): value for name, value in response.getheaders()}
            return Exchange(kind, board, response.status, waited_ms, headers, response.read())
    except (OSError, http.client.HTTPException) as error:
        return Exchange(kind, board, body=repr(error).encode())


def drive(port: int, mix: Mix, seconds: float, spool: Path) -> None:
    """Sends a seeded Poisson stream of requests, and writes each exchange to the spool."""
    rng, lock = random.Random(spool.name), threading.Lock()
    with spool.open("wb") as file, ThreadPoolExecutor(MOST_IN_FLIGHT) as threads:

        def record(kind: str, request: Request) -> None:
            done = exchange(port, kind, request)
            with lock:
                pickle.dump(done, file)

        began, due, sent = time.monotonic(), 0.0, []
        while (due := due + rng.expovariate(sum(mix.values()))) < seconds:
            [make] = rng.choices(list(mix), list(mix.values()))
            request = make(rng)
            time.sleep(max(0.0, began + due - time.monotonic()))
            sent.append(threads.submit(record, make.__name__, request))
        for future in sent:
            future.result()


def read_spools(spools: Iterable[Path]) -> Iterator[Exchange]:
    for spool in spools:
        with spool.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)


def outcome(done: Exchange) -> str:
    """A word for an acceptable reply. Raises CheckError for any other."""
    require(done.status != NO_REPLY, f"no reply: {done.body[:100]!r}")
    if done.status == HTTPStatus.SERVICE_UNAVAILABLE:
        require("retry-after" in done.headers, "503 without Retry-After")
        return "503"
    if done.board is None:
        refusals = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        require(done.status in refusals and done.reply()["code"], f"status {done.status}")
        return str(done.status)
    require(done.status == HTTPStatus.OK, f"status {done.status}")
    reply = done.reply()
    boards.referee(done.board, reply)
    return "proven" if reply["status"] == "solved" and reply["optimal"] else str(reply["status"])


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    waits_ms: list[float] = field(default_factory=list)

    def add(self, done: Exchange) -> None:
        self.waits_ms.append(done.waited_ms)
        try:
            self.outcomes[outcome(done)] += 1
        except (CheckError, KeyError, TypeError, ValueError) as fault:
            self.faults[repr(fault)] += 1

    def percentile(self, share: float) -> float:
        return sorted(self.waits_ms)[int(share * (len(self.waits_ms) - 1))]


def report(tallies: dict[str, Tally], peak_mib: float, ceiling_mib: int) -> bool:
    """Prints the figures, and returns whether every target was met."""
    print(f"{'kind':<10}{'sent':>7}{'p50 ms':>9}{'p99 ms':>9}{'max ms':>9}  outcomes")
    for kind, tally in sorted(tallies.items()):
        waits = "".join(f"{tally.percentile(share):9.1f}" for share in (0.5, 0.99, 1))
        outcomes = ", ".join(f"{word} x{count}" for word, count in (tally.outcomes + tally.faults).items())
        print(f"{kind:<10}{len(tally.waits_ms):7}{waits}  {outcomes}")
    faults = sum(tally.faults.total() for tally in tallies.values())
    overrun = max(0, max(tally.percentile(1) for tally in tallies.values()) - TIME_LIMIT_MS)
    easy_p99 = tallies["easy"].percentile(0.99)
    easy_unanswered = sum(tallies["easy"].outcomes[word] for word in ("503", "timeout"))
    targets = {
        f"wrong answers, lost replies and 5xx other than 503: {faults}": faults == 0,
        f"peak memory: {peak_mib:.0f} MiB of {ceiling_mib}": peak_mib < ceiling_mib,
        f"worst deadline overrun: {overrun:.0f} ms of {ALLOWED_OVERRUN_MS}": overrun <= ALLOWED_OVERRUN_MS,
        f"easy requests, p99: {easy_p99:.1f} ms of {ALLOWED_EASY_P99_MS}": easy_p99 < ALLOWED_EASY_P99_MS,
        f"easy requests refused or timed out: {easy_unanswered}": easy_unanswered == 0,
    }
    for figure, met in targets.items():
        print("ok    " if met else "MISSED", figure)
    return all(targets.values())


def run(args: argparse.Namespace, folder: Path) -> bool:
    rate = args.overload * args.workers * 1000 / TIME_LIMIT_MS
    mixes: dict[Path, Mix] = {
        folder / "easy": {easy: EASY_A_SECOND},
        # The 4x4 boards come on top, as most need less than their whole limit.
        folder / "rest": {
            hard: 0.8 * rate,
            huge: 0.2 * rate,
            medium: 0.2 * rate,
            malformed: MALFORMED_A_SECOND,
        },
    }
    print(f"{args.seconds:g} s, {args.workers} workers, {rate:g} hard or huge requests a second")
    with (
        servers.solver(
            args.binary, "--memory", f"{args.memory_mib}MiB", "--workers", str(args.workers)
        ) as server,
        ProcessPoolExecutor(len(mixes)) as clients,
    ):
        for client in [
            clients.submit(drive, server.port, mix, args.seconds, spool) for spool, mix in mixes.items()
        ]:
            client.result()
        require(server.is_ready(), "the server is no longer ready")
        peak_mib = servers.resident_mib(server.pid, peak=True)
    tallies: dict[str, Tally] = defaultdict(Tally)
    for done in read_spools(mixes):
        tallies[done.kind].add(done)
    return report(tallies, peak_mib, args.memory_mib)


def main() -> int:
    parser = servers.parser(__doc__, "release")
    parser.add_argument("--seconds", type=float, default=300, help="default: %(default)s")
    parser.add_argument("--overload", type=float, default=10, help="default: %(default)s")
    parser.add_argument("--memory-mib", type=int, default=256, help="default: %(default)s")
    parser.add_argument(
        "--workers", type=int, default=len(os.sched_getaffinity(0)), help="default: the cores"
    )
    with tempfile.TemporaryDirectory() as folder:
        return 0 if run(parser.parse_args(), Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
