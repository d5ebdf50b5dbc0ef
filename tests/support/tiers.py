import pytest


def sampled(cases, step):
    """All but every step-th case are left to `scripts/test --all`."""
    return [
        pytest.param(case, marks=pytest.mark.thorough if index % step else [])
        for index, case in enumerate(cases)
    ]
