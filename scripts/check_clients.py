#!/usr/bin/env python3
"""Generates a TypeScript client and two Python ones from openapi.yaml, and solves a puzzle with each."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import servers

DOCUMENT = servers.ROOT / "openapi.yaml"
CALLERS = servers.ROOT / "tests/clients"
# The founding puzzle's length, and the bottom row of its last board.
EXPECTED = "17 HGF\n"

Command = list[str | Path]


def typescript(folder: Path) -> list[Command]:
    (folder / "node_modules").symlink_to(CALLERS / "node_modules")
    for name in ("package.json", "solve.ts"):
        shutil.copy(CALLERS / name, folder)
    tools = folder / "node_modules/.bin"
    return [
        [tools / "openapi-typescript", DOCUMENT, "--output", "generated/api.d.ts"],
        [tools / "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "solve.ts"],
        ["node", "solve.js"],
    ]


def python_client(folder: Path) -> list[Command]:
    # It knows no OpenMetrics, and would warn that it leaves /metrics out.
    metrics = "application/openmetrics-text; version=1.0.0; charset=utf-8"
    (folder / "config.yaml").write_text(f'content_type_overrides: {{"{metrics}": text/plain}}')
    flags = ["--meta=none", "--output-path=generated", "--config=config.yaml", "--fail-on-warning"]
    return [
        ["openapi-python-client", "generate", "--path", DOCUMENT, *flags],
        [sys.executable, CALLERS / "python_client.py"],
    ]


def openapi_generator(_: Path) -> list[Command]:
    return [
        ["openapi-generator-cli", "generate", "-g", "python", "-i", DOCUMENT, "--package-name", "generated"],
        [sys.executable, CALLERS / "openapi_generator.py"],
    ]


def run(command: Command, folder: Path) -> str:
    variables = os.environ | {"PYTHONPATH": str(folder), "no_proxy": servers.HOST}
    ran = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    servers.require(ran.returncode == 0, f"{command} failed:\n{ran.stdout}{ran.stderr}")
    return ran.stdout


def main() -> None:
    args = servers.parser(__doc__, "debug").parse_args()
    # Below the default time limit, so that a client which sends defaults is refused.
    with servers.solver(args.binary, "--max-time-ms", "1999") as server:
        for client in (typescript, python_client, openapi_generator):
            with tempfile.TemporaryDirectory() as name:
                *steps, call = client(Path(name))
                for step in steps:
                    run(step, Path(name))
                printed = run([*call, f"http://{servers.HOST}:{server.port}"], Path(name))
            servers.require(printed == EXPECTED, f"the {client.__name__} client printed {printed!r}")
            print(f"{client.__name__}: {printed}", end="")


if __name__ == "__main__":
    main()
