"""Blocks and projects for the tests of tuning and comparing."""

import json

from support import blocks as b
from support.blocks import name as n
from support.server import shared_server


def codes(reply):
    return [each["code"] for each in reply["diagnostics"]]


def post_form(path, parts, server=None):
    """The lines of the reply. Each part is a name, a file's name and its text."""
    heading = '--edge\r\nContent-Disposition: form-data; name="{}"; filename="{}"\r\n\r\n{}\r\n'
    body = "".join(heading.format(*part) for part in parts) + "--edge--\r\n"
    form = "multipart/form-data; boundary=edge"
    response = (server or shared_server()).request("POST", path, body, Content_Type=form)
    return [json.loads(line) for line in response]


def tuned(value, choices):
    return b.Block("tune_number", {"VALUE": value, "CHOICES": choices})


def in_groups(sizes, group):
    return b.Block("shape_in_groups", SHAPE=sizes, GROUP=group)


def waste(rounds):
    """Statements that take time in proportion to `rounds`, and leave x at 2 if there are 50."""
    return [b.declare("x", 0, "float"), b.repeat(rounds, b.assign("x", n("x") * 0.5 + 1))]


def wasteful(choices, first=300000):
    """Any `rounds` from 50 gives the same result, and the first is thousands of times too many."""
    return [
        b.parameter("rounds", tuned(first, choices).set(id="rounds"), "int"),
        b.array("a", "float", 64),
        b.kernel(
            "settle",
            [b.takes("a", "float", 1), b.takes("rounds", "int")],
            *waste(n("rounds")),
            b.store("a", [b.work_item()], n("x")),
        ),
        b.launch("settle", 64, n("a"), n("rounds"), group=16),
    ]
