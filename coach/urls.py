from django.urls import path

from coach import views

urlpatterns = [
    path("m/<str:code>/review/", views.show_review, name="review"),
    path("m/<str:code>/review/ask/", views.ask_for_review, name="ask_for_review"),
    path("m/<str:code>/replay/play-on/", views.play_on, name="play_on"),
    path("replays/<uuid:upload_id>/play-on/", views.play_on),
    path("learn/<slug:game>/lesson/", views.start_lesson, name="lesson"),
]
