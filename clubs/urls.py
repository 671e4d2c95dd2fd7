from django.urls import include, path

from clubs import club_pages, joining_pages, organiser_pages

club_patterns = [
    path("", club_pages.show, name="club"),
    path("join/", joining_pages.join_listed, name="join_club"),
    path("leave/", joining_pages.leave, name="leave_club"),
    path("members/", organiser_pages.members, name="club_members"),
    path("settings/", organiser_pages.settings, name="club_settings"),
]

urlpatterns = [
    path("clubs/", club_pages.index, name="clubs"),
    path("clubs/new/", club_pages.new, name="new_club"),
    path("clubs/code/", joining_pages.enter_code, name="enter_club_code"),
    path("clubs/<uuid:club_id>/", include(club_patterns)),
    path("tournaments/", include("clubs.tournament_pages.urls")),
    path("c/<str:code>/", joining_pages.invitation, name="club_invitation"),
    path("c/<str:code>/join/", joining_pages.join_by_code, name="join_club_by_code"),
    # This comes before the same address in `games.web.urls`, whose view it calls for a room's code.
    path("play/code/", joining_pages.enter_any_code),
]
