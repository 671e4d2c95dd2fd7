from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "outpost_site"

    def ready(self) -> None:
        import_module("outpost_site.leases")
