import pytest

from tests.labs.claims.awkward import Claims


@pytest.fixture
def claims():
    with Claims() as made:
        yield made
