from django.urls import path

from leaderboards import views

urlpatterns = [
    path("leaderboards/", views.first_leaderboard, name="leaderboards"),
    path("leaderboards/<slug:game>/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("statistics/", views.statistics, name="statistics"),
]
