#!/usr/bin/env python3
"""Runs schemathesis, seeded, against openapi.yaml: no 5xx, and no reply that breaks the schema."""

import os
import subprocess
import tempfile

import servers

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


def main() -> None:
    parser = servers.parser(__doc__, "debug")
    parser.add_argument("--seed", default="1", help="default: %(default)s")
    parser.add_argument("--examples", default="100", help="for each route; default: %(default)s")
    args = parser.parse_args()
    # Schemathesis keeps a database in its working folder, which would make one run depend on the last.
    with (
        servers.solver(args.binary, "--max-time-ms", "200") as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        options = {
            "--url": f"http://{servers.HOST}:{server.port}",
            "--checks": ",".join(CHECKS),
            "--phases": "examples,coverage,fuzzing",
            "--seed": args.seed,
            "--max-examples": args.examples,
            "--request-timeout": str(servers.PATIENCE_S),
            # These judge the speed of schemathesis itself, and fail on a busy machine.
            "--suppress-health-check": "all",
        }
        flags = [f"{name}={value}" for name, value in options.items()]
        variables = os.environ | {"SCHEMATHESIS_HOOKS": str(servers.ROOT / "scripts/schema_hooks.py")}
        command = ["schemathesis", "run", str(servers.ROOT / "openapi.yaml"), *flags]
        subprocess.run(command, cwd=folder, env=variables, check=True)


if __name__ == "__main__":
    main()
