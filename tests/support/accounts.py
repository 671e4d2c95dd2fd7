"""Signing up and reading one's mail, through the pages."""

import re

from django.test import Client

from accounts.models import User
from notifications import account_mail
from tests.support.mail import text

PASSWORD = "plum-orchard-9"
NEW_PASSWORD = {"password1": "a-new-secret-1", "password2": "a-new-secret-1"}


def sign_up(client, name, path="/accounts/signup/", **fields):
    return client.post(path, {"username": name, "password1": PASSWORD, **fields}, follow=True)


def sign_in(name, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": password})
    return client


def signed_in(client):
    return client.get("/settings/").status_code == 200


def verified_player(name="Scout"):
    user = User.objects.create_user(name, f"{name.lower()}@example.org", PASSWORD)
    user.emailaddress_set.create(email=user.email, verified=True, primary=True)
    return user


def new_mail(smtp):
    """What the job sends now."""
    smtp.messages.clear()
    account_mail.send_due()
    return list(smtp.messages)


def link_in(message):
    return re.search(r"http://testserver(\S+)", text(message))[1]


def reset_password(smtp, address):
    """Returns the browser that did it, and the page that it ended on."""
    client = Client()
    client.post("/accounts/password/reset/", {"email": address})
    form = client.get(link_in(new_mail(smtp)[-1])).url
    return client, client.post(form, NEW_PASSWORD, follow=True)
