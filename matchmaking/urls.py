from django.urls import path

from matchmaking import views

urlpatterns = [
    path("queue/", views.find, name="find_a_match"),
    path("queue/<uuid:ticket_id>/", views.show, name="ticket"),
    path("queue/<uuid:ticket_id>/accept-unrated/", views.accept_unrated, name="accept_unrated"),
    path("queue/<uuid:ticket_id>/cancel/", views.cancel, name="cancel_ticket"),
]
