from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        # A deletion runs their receivers in this order, and must lock tournaments before clubs.
        import_module("clubs.tournaments.receivers")
        import_module("clubs.receivers")
        import_module("clubs.tournaments.job")  # This registers the tournaments' notices and posts.
        import_module("clubs.organiser_pages")  # This registers the live regions of all the clubs' pages.
