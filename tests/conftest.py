import pytest

# So that a failed assertion in a helper shows its values too.
pytest.register_assert_rewrite("support")


@pytest.fixture(scope="session", autouse=True)
def close_shared_server():
    from support.server import SESSION

    with SESSION:
        yield
