"""The admin, as an operator uses it."""

import pytest

from accounts.models import User
from tests.support.matches import browser_of


@pytest.fixture
def admin(db):
    return browser_of(User.objects.create_superuser("Operator"))
