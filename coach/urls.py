from django.urls import path

from coach import practice_views, review_page

urlpatterns = [
    path("m/<str:code>/review/", review_page.show_review, name="review"),
    path("m/<str:code>/review/ask/", review_page.ask_for_review, name="ask_for_review"),
    path("m/<str:code>/replay/play-on/", practice_views.play_on, name="play_on"),
    path("replays/<uuid:upload_id>/play-on/", practice_views.play_on),
    path("learn/<slug:game>/lesson/", practice_views.start_lesson, name="lesson"),
]
