"""Checks that a faulty program gets one diagnostic, on the block marked `here`."""

import pytest

from support.blocks import project
from support.product import reply_of


def for_each_case(errors, warnings):
    """A case is a code, a part of the message, and the blocks."""
    cases = [("error", case) for case in errors] + [("warning", case) for case in warnings]
    return pytest.mark.parametrize("severity, case", cases, ids=[case[0] for _, case in cases])


def assert_reported(severity, case):
    code, words, *blocks = case
    reply = reply_of("check", project(*blocks))
    found = [(item["severity"], item["code"], item["block"]) for item in reply["diagnostics"]]
    assert found == [(severity, code, "here")], reply["diagnostics"]
    assert words in reply["diagnostics"][0]["message"]
    assert (reply["ok"], reply["status"]) == ((False, 1) if severity == "error" else (True, 0))
