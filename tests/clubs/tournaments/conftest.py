import pytest

from accounts.models import User


@pytest.fixture
def org(clock):
    """An organiser, on Monday 4 January 2027 at noon."""
    return User.objects.create_user("Olga")


@pytest.fixture(autouse=True)
def no_tournament_is_set_aside(caplog):
    """The job logs a failure and goes on, which would otherwise pass unseen."""
    yield
    assert [one.getMessage() for one in caplog.get_records("call") if one.name.startswith("clubs")] == []
