import pytest

from follow_through import clock


@pytest.fixture
def faketime():
    if not clock.library():
        pytest.skip("simulated time needs libfaketime")
