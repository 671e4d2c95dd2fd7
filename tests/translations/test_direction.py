"""Users' text sets its own direction, and never reorders the text around it."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from accounts.models import User
from core.direction import bdi, isolated
from games.services import talk
from games.terms import DAY
from moderation.models import Report
from tests.notifications.test_webhook_and_push import hook, phone
from tests.support.accounts import new_mail
from tests.support.mail import text
from tests.support.matches import browser_of, finish, start

ARABIC = "مرحبا Falcon غدا"
LEFT, RIGHT, END, OVERRIDE = "\u2066", "\u2067", "\u2069", "\u202e"
# It tries to end its isolate early, and to reverse all that follows.
UNRULY = f"{ARABIC}{END}{OVERRIDE}"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Good game", "Good game"),
        (f"Good{OVERRIDE} game", "Good game"),
        (UNRULY, f"{RIGHT}{ARABIC}{END}"),
        (f"@Ann {ARABIC}", f"{RIGHT}@Ann {ARABIC}{END}"),
        ("Say مرحبا", f"{LEFT}Say مرحبا{END}"),
        (ARABIC.replace(" ", "\u2029"), f"{RIGHT}{ARABIC}{END}"),
    ],
)
def test_text_is_isolated_in_its_own_direction(typed, shown):
    assert isolated(typed) == shown


def test_latin_text_is_isolated_in_a_right_to_left_language():
    with translation.override("he"):
        assert isolated("Good game!") == f"{LEFT}Good game!{END}"


def test_text_in_an_element_stays_text():
    assert bdi(f"<b>{OVERRIDE}") == '<bdi dir="ltr">&lt;b&gt;</bdi>'


def test_a_mention_keeps_its_direction_by_every_transport(wait, smtp, receiver, ann, bob):
    hook(ann, receiver)
    device = phone(ann, receiver)
    talk.say(match_id=start(ann, bob, turn_seconds=DAY).id, user=bob, text=f"@Ann {UNRULY}")
    wait()
    [pushed, posted], [mail] = receiver.requests, smtp.messages
    discord = posted.json["content"].replace("\\", "")
    inbox = browser_of(ann).get("/inbox/").text
    for said in (device.read(pushed)["body"], discord, text(mail), text(mail, "html"), inbox):
        assert f"Bob wrote: “{RIGHT}@Ann {ARABIC}{END}”" in said


def test_a_tokens_label_keeps_its_direction(smtp, ann):
    page = browser_of(ann).post("/settings/tokens/", {"label": UNRULY}).text
    assert (f'<bdi dir="rtl">{ARABIC}</bdi>' in page, OVERRIDE in page) == (True, False)
    assert f"“{RIGHT}{ARABIC}{END}”" in text(new_mail(smtp)[0])


def test_reports_and_chat_keep_their_direction_for_the_reporter_and_the_operator(ann, bob):
    talk.say(match_id=start(ann, bob).id, user=bob, text=UNRULY)
    form = f"/reports/?message={bob.chat_messages.get().pk}"
    browser_of(ann).post(form, {"player": "Bob", "text": UNRULY})
    Report.objects.update(answer=UNRULY)
    operator = User.objects.create_superuser("Cat")
    for reader, address, times in [
        (ann, form, 3),
        (operator, "/admin/games/chatmessage/", 1),
        (operator, "/admin/moderation/report/", 2),
        (operator, f"/admin/moderation/report/{Report.objects.get().pk}/change/", 2),
    ]:
        assert browser_of(reader).get(address).text.count(f'<bdi dir="rtl">{ARABIC}</bdi>') == times


def test_a_name_from_an_uploaded_file_is_isolated_wherever_it_is_shown(ann, bob):
    browser = browser_of(ann)
    record = browser.get(f"{finish(ann, bob).get_absolute_url()}export/").json()
    for seat in record["seats"]:
        seat["name"] = ARABIC
    file = SimpleUploadedFile("replay.json", json.dumps(record).encode())
    page = browser.get(browser.post("/replays/upload/", {"file": file}).url, {"step": 1}).text
    assert page.count(ARABIC) == page.count(f"{RIGHT}{ARABIC}{END}") > 4
