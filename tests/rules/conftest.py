import pytest

from cardgames import set_language


@pytest.fixture(autouse=True)
def norwegian():
    """The chosen language is global, so each test starts and ends with the default."""
    set_language("nb")
    yield
    set_language("nb")
