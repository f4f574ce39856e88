"""Gives half of schemathesis's requests real boards. Random text is seldom one, so it only tests refusals."""

import random

import schemathesis

# Between them they reach every outcome, and every kind of cell.
PUZZLES = (
    ("ABC/.DE/FGH", "***/***/HGF"),
    ([[1, 2], [3, None]], [[2, 1], [3, None]]),
    ([[1.5, "b", 0]], [[0, "b", 1.5]]),
    ("AA.B/#..B", "BB*A/#**A"),
    ("12/3.", "12/3."),
    ([0, *range(24, 0, -1)], [*range(1, 25), 0]),
)
OVERRIDES = ("width", "height", "blank", "wildcard")


@schemathesis.hook
def map_body(context: schemathesis.HookContext, body: object) -> object:
    rng = random.Random(repr(body))
    if not isinstance(body, dict) or context.operation is None or rng.randrange(2):
        return body
    start, goal = rng.choice(PUZZLES)
    fields = {name: value for name, value in body.items() if name not in OVERRIDES}
    if "moves" in fields and context.operation.path == "/verify":
        fields["moves"] = "".join(rng.choices("UDLR", k=rng.randrange(4)))
    has_no_start = context.operation.path in ("/scramble", "/analyze")
    return fields | {"tiles" if has_no_start else "start": start, "goal": goal}
