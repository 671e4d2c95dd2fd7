import pytest
from django.utils import translation

from tests.notifications.conftest import ann, wait  # noqa: F401
from tests.translations import pseudo
from tests.translations.walk import Walk


@pytest.fixture(scope="session")
def locale_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    pseudo.build(folder)
    return folder


@pytest.fixture
def pseudo_language(settings, locale_folder):
    settings.LOCALE_PATHS, settings.LANGUAGE_CODE = [locale_folder], pseudo.LANGUAGE
    with translation.override(pseudo.LANGUAGE):
        yield


@pytest.fixture
def walk():
    return Walk()
