from importlib import import_module

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        import_module("notifications.match_kinds")
        import_module("notifications.receivers")
        import_module("notifications.regions")
