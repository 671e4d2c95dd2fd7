from tests.support.admin import admin  # noqa: F401
