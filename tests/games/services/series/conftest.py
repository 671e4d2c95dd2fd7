import pytest

from games.models import Match
from games.services import audit
from games.services.announcements import series_ended


@pytest.fixture(autouse=True)
def _every_game_agrees_with_its_log(clock):
    yield
    assert [found for match in Match.objects.all() for found in audit.differences(match)] == []


@pytest.fixture
def endings():
    heard = []

    def hear(match, places, **kwargs):
        heard.append((match.series_id, places))

    series_ended.connect(hear)
    yield heard
    series_ended.disconnect(hear)
