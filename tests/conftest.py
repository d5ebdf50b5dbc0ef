import collections

import pytest

# So that a failed assertion in a helper shows its values too.
pytest.register_assert_rewrite("support")


@pytest.fixture(scope="session", autouse=True)
def close_shared_server():
    from support.server import SESSION

    with SESSION:
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`@pytest.mark.sample(N)` leaves all but every Nth of a test's quick cases to --all."""
    seen = collections.Counter()
    for item in items:
        sample = item.get_closest_marker("sample")
        if sample and not item.get_closest_marker("thorough"):
            if seen[item.function] % sample.args[0]:
                item.add_marker(pytest.mark.thorough)
            seen[item.function] += 1
