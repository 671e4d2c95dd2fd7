from django.urls import path

from notifications import offer, settings_page, views

urlpatterns = [
    path("counters/", views.counters, name="counters"),
    path("inbox/", views.show_inbox, name="inbox"),
    path("settings/notices/", settings_page.notice_settings, name="notice_settings"),
    path("settings/notices/remind-me/", offer.accept, name="accept_reminders"),
    path("push/renew/", views.renew_push, name="renew_push"),
    path("unsubscribe/<slug:key>/", views.unsubscribe, name="unsubscribe"),
    path("calendar/<slug:key>.ics", views.calendar_feed, name="calendar"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
]
