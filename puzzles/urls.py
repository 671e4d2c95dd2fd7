from django.urls import include, path

from puzzles.web import buttons, views

one_puzzle = [
    path("", views.show, name="puzzle"),
    path("preview.png", views.show_picture, name="puzzle_picture"),
    path("draft/", buttons.draft, name="puzzle_draft"),
    path("again/", buttons.again, name="puzzle_again"),
    path("move/", buttons.move, name="puzzle_move"),
    path("hint/", buttons.hint, name="puzzle_hint"),
    path("give-up/", buttons.give_up, name="puzzle_give_up"),
]
urlpatterns = [
    path("puzzles/", views.index, name="puzzles"),
    path("puzzles/<slug:game>/", views.todays),
    path("puzzles/<slug:game>/<slug:which>/", include(one_puzzle)),
]
