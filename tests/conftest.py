import collections
import os

import pytest

# So that a failed assertion in a helper shows its values too.
pytest.register_assert_rewrite("support")


@pytest.fixture(scope="session", autouse=True)
def close_shared_server():
    from support.server import SESSION

    with SESSION:
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Of a function marked `sample(N)`, keeps every Nth case, unless ALL_TESTS is set.

    This is the only way to leave a case to `scripts/test --all`. It always keeps the first case,
    so every test function runs by default.
    """
    if os.environ.get("ALL_TESTS"):
        return
    seen = collections.Counter()
    kept, left = [], []
    for item in items:
        sample = item.get_closest_marker("sample")
        (left if sample and seen[item.function] % sample.args[0] else kept).append(item)
        seen[item.function] += 1
    config.hook.pytest_deselected(items=left)
    items[:] = kept
