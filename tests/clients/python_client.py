"""Calls a server, whose address is the argument, with the package that openapi-python-client generates."""

import sys

from generated import Client
from generated.api.puzzles import solve
from generated.models import SolveRequest

client = Client(sys.argv[1])
reply = solve.sync(client=client, body=SolveRequest(start="ABC/.DE/FGH", goal="***/***/HGF"))
print(reply.length, "".join(reply.boards[-1][-1]))

swapped = solve.sync(client=client, body=SolveRequest(start=[[2, 1], [3, None]], goal="ordered"))
assert swapped.status == "unsolvable", swapped
