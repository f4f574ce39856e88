#!/usr/bin/env python3
"""Builds the Dockerfile with buildah, and solves the founding puzzle in the image. Needs root.

It needs no container engine and no registry: an empty image, with this machine's /usr and Rust toolchain
mounted into it, stands in for the Rust base image. docs/deployment.md says what that leaves untested.
"""

import argparse
import json
import os
import random
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import boards
import servers
from servers import Json, Solver, Store, require

FOUNDING_PUZZLE = {"start": ["ABC", ".DE", "FGH"], "goal": ["***", "***", "HGF"], "time_limit_ms": 60_000}
FOUNDING_LENGTH = 17
CONTAINER_MIB = 256
# What the server would choose under that limit, which a chroot cannot impose.
MEMORY = f"{CONTAINER_MIB * 3 // 4}MiB"
PREPARE = f"4x4 --memory {MEMORY}"
STORE_NAME = "store.test"
CERTIFICATES = "etc/ssl/certs/ca-certificates.crt"
USER = 65532
IMAGE = "localhost/slide-solver"


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


class Buildah:
    """Buildah with its storage in a scratch folder, in the mode that needs least from the kernel."""

    def __init__(self, folder: Path) -> None:
        self.command = ["buildah", "--storage-driver=vfs", f"--root={folder}/root", f"--runroot={folder}/run"]

    def __call__(self, *arguments: str | Path) -> str:
        return output(*self.command, *arguments)

    def run(self, container: str, options: list[str], program: list[str]) -> list[str]:
        """The command that runs a program in a container."""
        return [*self.command, "run", "--isolation=chroot", *options, container, "--", *program]


def make_rust_stand_in(buildah: Buildah) -> str:
    container = buildah("from", "scratch")
    root = Path(buildah("mount", container))
    for name in ("bin", "lib", "lib64"):
        (root / name).symlink_to(f"usr/{name}")
    (root / "etc/alternatives").mkdir(parents=True)
    (root / "etc/alternatives/cc").symlink_to("/usr/bin/gcc")
    (root / "tmp").mkdir()
    (root / CERTIFICATES).parent.mkdir(parents=True)
    shutil.copy(Path("/", CERTIFICATES), root / CERTIFICATES)
    variables = ("PATH=/rust/bin:/usr/bin", "CARGO_HOME=/cargo", "CARGO_NET_OFFLINE=true")
    buildah("config", *(f"--env={variable}" for variable in variables), container)
    buildah("commit", "--quiet", container, "rust-stand-in")
    return "localhost/rust-stand-in"


def build(buildah: Buildah) -> None:
    output("cargo", "fetch", "--locked", "--manifest-path", servers.ROOT / "Cargo.toml")
    cargo_home = os.environ.get("CARGO_HOME", Path.home() / ".cargo")
    options = [
        "--format=docker",  # The OCI format has no place for a HEALTHCHECK.
        "--isolation=chroot",
        "--pull-never",
        "--volume=/usr:/usr:ro",
        f"--volume={output('rustc', '--print', 'sysroot')}:/rust:ro",
        f"--volume={cargo_home}/registry:/cargo/registry",
        f"--build-arg=RUST_IMAGE={make_rust_stand_in(buildah)}",
        f"--build-arg=PREPARE={PREPARE}",
    ]
    subprocess.run([*buildah.command, "build", *options, f"--tag={IMAGE}", servers.ROOT], check=True)


def innermost_process(pid: int) -> int:
    """Buildah runs its program at the end of a chain of its own processes."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return innermost_process(children[0]) if children else pid


@contextmanager
def serving(command: list[str]) -> Iterator[Solver]:
    with servers.serving(command) as wrapper:
        server = Solver(innermost_process(wrapper.pid), wrapper.port, wrapper.log)
        try:
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.kill(server.pid, signal.SIGTERM)
            servers.eventually(lambda: not Path(f"/proc/{server.pid}").exists())


def check_files(root: Path) -> None:
    for path in [root, *root.rglob("*")]:
        status = path.lstat()
        owner = USER if path.is_relative_to(root / "tables") else 0
        require(status.st_uid == owner and not status.st_mode & 0o022, f"{path} has the wrong owner or mode")
    require((root / CERTIFICATES).is_file(), "there are no certificates for rediss://")
    tables = list((root / "tables").iterdir())
    require(tables, "no tables were baked in")
    size = (root / "slide-solver").stat().st_size / 2**20
    print(f"ok: a binary of {size:.1f} MiB and {len(tables)} table files, which alone the server can change")


def check_server(server: Solver, store: Store) -> None:
    require(servers.process_status(server.pid, "Uid") != 0, "the server runs as root")
    reply = server.solve(FOUNDING_PUZZLE)
    require(reply["length"] == FOUNDING_LENGTH and reply["optimal"], f"the founding puzzle got {reply}")
    print(f"ok: the founding puzzle takes {FOUNDING_LENGTH} moves, and the server is not root")
    require("not writable" not in server.log.read_text(), "the server cannot keep its tables")
    for host in servers.loopbacks():
        require(server.is_ready(host), f"the server is not ready at {host}")
        print(f"ok: it answers at {host}")
    rng = random.Random(1)

    def shares_an_answer() -> int:
        board = boards.solvable(rng, 6)
        boards.referee(board, server.solve(boards.request(board, time_limit_ms=500)))
        return store.keys()

    require(servers.eventually(shares_an_answer), f"the server never reached {STORE_NAME}")
    print("ok: the static binary finds the store by its host name")
    peak = servers.resident_mib(server.pid, peak=True)
    require(peak < CONTAINER_MIB, f"memory reached {peak:.0f} MiB")
    print(f"ok: memory peaked at {peak:.0f} MiB")


def check(buildah: Buildah, folder: Path) -> None:
    config: Json = json.loads(buildah("inspect", "--type=image", IMAGE))["Docker"]["config"]
    container = buildah("from", "--pull-never", IMAGE)
    check_files(Path(buildah("mount", container)))
    hosts = folder / "hosts"
    hosts.write_text(f"{servers.HOST} {STORE_NAME}\n")
    hosts.chmod(0o644)
    with servers.store() as store:
        options = [
            f"--volume={hosts}:/etc/hosts:ro",
            "--env=SLIDE_WORKERS=",
            f"--env=PORT={servers.free_port()}",
            f"--env=SLIDE_MEMORY={MEMORY}",
            f"--env=SLIDE_VALKEY_URL=redis://{STORE_NAME}:{store.port}",
        ]
        health_check = buildah.run(container, options, config["Healthcheck"]["Test"][1:])
        with serving(buildah.run(container, options, config["Entrypoint"])) as server:
            check_server(server, store)
            output(*health_check)
        after_stop = subprocess.run(health_check, capture_output=True)
        require(after_stop.returncode != 0, "the health check passes without a server")
        print("ok: the health check passes while the server runs, and only then")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    half = parser.add_mutually_exclusive_group()
    half.add_argument("--build-in", type=Path, metavar="FOLDER", help="only build, and keep the image there")
    half.add_argument("--built-in", type=Path, metavar="FOLDER", help="only check the image kept there")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        buildah = Buildah(arguments.build_in or arguments.built_in or Path(scratch))
        if not arguments.built_in:
            build(buildah)
        if not arguments.build_in:
            check(buildah, Path(scratch))


if __name__ == "__main__":
    main()
