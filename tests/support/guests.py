"""Becoming a guest, through the pages."""

from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User

CSRF = "a" * 32


def guests():
    return User.objects.filter(kind=User.Kind.GUEST)


def new_guest(room=None, name=None):
    """A browser and its guest, who has joined the room or else started a bot match."""
    browser = Client()
    if room:
        browser.post(f"/m/{room.code}/join/", {"name": name})
    else:
        browser.post("/play/bot/outpost/")
    return browser, get_user(browser)


def press(path, **fields):
    """A press by a browser that has the page's CSRF cookie but has had no answer yet."""
    browser = Client(enforce_csrf_checks=True)
    browser.cookies["csrftoken"] = CSRF
    return browser.post(path, {"csrfmiddlewaretoken": CSRF, **fields})
