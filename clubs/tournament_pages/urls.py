from django.urls import include, path

from clubs.tournament_pages import entering, listing, organiser, page, setting_up

tournament_patterns = [
    path("", page.show, name="tournament"),
    path("cross-table/", page.show, {"name": "cross_table"}, name="cross_table"),
    path("bracket/", page.show, {"name": "bracket"}, name="bracket"),
    path("log/", page.show, {"name": "log"}, name="tournament_log"),
    path("players/<int:entrant>/", page.show, {"name": "record"}, name="entrant"),
    path("tables/<int:table_id>/", page.go_to_table, name="tournament_table"),
    path("tables/<int:table_id>/correct/", organiser.correct, name="correct_result"),
    path("screen/", page.show_screen, name="tournament_screen"),
    path("standings.csv", page.download, name="standings_file"),
    path("join/", entering.join, name="join_tournament"),
    path("check-in/", entering.check_in, name="check_in"),
    path("withdraw/", entering.withdraw, name="leave_tournament"),
    path("organise/", organiser.organise, name="organise"),
]

urlpatterns = [
    path("", listing.index, name="tournaments"),
    path("new/", setting_up.new, name="new_tournament"),
    path("<uuid:tournament_id>/", include(tournament_patterns)),
]
