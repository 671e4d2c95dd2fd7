from django.urls import path

from people import views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("friends/online/", views.show_online, name="show_online"),
    path("play/challenge/", views.challenge, name="challenge"),
]
