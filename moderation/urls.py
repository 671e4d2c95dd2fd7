from django.urls import path

from moderation import admin, views

urlpatterns = [
    path("reports/", views.reports, name="reports"),
    path("admin/", admin.site.urls),
]
