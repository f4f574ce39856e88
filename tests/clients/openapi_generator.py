"""Calls a server, whose address is the argument, with the package that OpenAPI Generator generates."""

import sys

from generated import ApiClient, Board, Configuration, PuzzlesApi, SolveRequest

api = PuzzlesApi(ApiClient(Configuration(host=sys.argv[1])))
reply = api.solve(SolveRequest(start=Board("ABC/.DE/FGH"), goal=Board("***/***/HGF"))).actual_instance
print(reply.length, "".join(reply.boards[-1][-1]))

swapped = api.solve(SolveRequest.from_dict({"start": [[2, 1], [3, None]], "goal": "ordered"}))
assert swapped.actual_instance.status == "unsolvable", swapped
