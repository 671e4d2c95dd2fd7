from django.urls import include, path

from games.web import bot_settings, match_page, pages, replays, room_pages, screen, time_settings, watch
from games.web import match_actions as actions
from games.web.previews.views import show_picture

match_patterns = [
    path("", match_page.show, name="match"),
    path("settings/", room_pages.edit_room, name="edit_room"),
    path("rounds/<int:number>/", match_page.earlier_round, name="round"),
    path("games/latest/", match_page.game_of_series, name="latest_game"),
    path("games/<int:number>/", match_page.game_of_series, name="game_of_series"),
    path("replay/", replays.watch, name="replay"),
    path("screen/", screen.show, name="screen"),
    path("preview.png", show_picture, name="preview"),
    path("export/", replays.download, name="export"),
    path("join/", actions.join, name="join"),
    path("leave/", actions.leave, name="leave"),
    path("add-bot/", actions.add_bot, name="add_bot"),
    path("invite/", actions.invite, name="invite"),
    path("remove/", actions.remove, name="remove"),
    path("withdraw/", actions.withdraw, name="withdraw"),
    path("cancel/", actions.cancel, name="cancel"),
    path("start/", actions.start, name="start"),
    path("draft/", actions.draft, name="draft"),
    path("move/", actions.move, name="move"),
    path("resign/", actions.resign, name="resign"),
    path("rematch/", actions.rematch, name="rematch"),
    path("say/", actions.say, name="say"),
    path("note/", actions.note, name="note"),
]

urlpatterns = [
    path("", pages.home, name="home"),
    path("next/", pages.next_match, name="next_match"),
    path("settings/time/", time_settings.time_settings, name="time_settings"),
    path("settings/bot/", bot_settings.mark_as_bot, name="bot_settings"),
    path("play/", pages.find_a_match, name="play"),
    path("play/new/", room_pages.new_room, name="new_room"),
    path("play/code/", pages.enter_code, name="enter_code"),
    path("play/bot/<slug:game>/", pages.play_a_bot, name="play_a_bot"),
    path("watch/", watch.show, name="watch"),
    path("replays/", replays.browse, name="replays"),
    path("replays/upload/", replays.upload, name="upload"),
    path("replays/<uuid:upload_id>/", replays.watch_upload, name="watch_upload"),
    path("learn/", pages.learn, name="learn"),
    path("learn/<slug:game>/", pages.rules, name="rules"),
    path("m/<str:code>/", include(match_patterns)),
]
