import pytest
from django.core.management import call_command

from accounts import names
from accounts.forms import ProfileForm
from accounts.models import User
from games.bots import BOTS
from games.services.bots import TUTOR
from tests.support.accounts import sign_up
from tests.support.matches import browser_of

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
POSERS = {
    **dict.fromkeys(
        ["admin", "ADM1N", "site-admin", "General_2", "genera1", "the.tutor", "0utpost"], "is reserved"
    ),
    **dict.fromkeys(
        ["marIow", "mar1ow", "MARL0W", "rnarlow", "marlovv", "mar_low", "marlow."], "looks too much"
    ),
}


def rename(user, name):
    return browser_of(user).post("/settings/", {"username": name, "time_zone": "Asia/Tokyo"})


@pytest.mark.parametrize(("name", "cause"), POSERS.items())
def test_a_posing_name_is_refused_on_signing_up_and_on_renaming(client, ann, name, cause):
    User.objects.create_user("marlow")
    assert (cause in sign_up(client, name).text, cause in rename(ann, name).text) == (True, True)
    assert not User.objects.filter(username=name).exists()


@pytest.mark.parametrize("name", ["marlowe", "marlow2", "captain_hook", "admiral", "Modesty", "Yousef"])
def test_a_name_that_is_only_similar_is_accepted(client, name):
    User.objects.create_user("marlow")
    sign_up(client, name)
    assert User.objects.filter(username=name).exists()


def test_every_built_in_bot_has_a_reserved_name():
    assert all(names.is_reserved(level) for levels in BOTS.values() for level in (*levels, TUTOR))


def test_existing_names_stay_and_a_player_may_respell_their_own(ann):
    User.objects.create_user("marlow")
    for old, new in (("admin", "admin"), ("marIow", "marIow"), ("billie", "Bi11ie")):
        assert rename(User.objects.create_user(old), new).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_the_operators_commands_may_use_any_name():
    call_command("createsuperuser", "--noinput", "--username=admin")
    call_command("token", "general", "--create")
    assert User.objects.filter(username__in=["admin", "general"]).count() == 2


def test_a_rename_that_loses_a_race_for_the_name_says_so(ann, bob, monkeypatch):
    check = ProfileForm.is_valid

    def check_and_be_overtaken(form):
        return check(form) and User.objects.filter(pk=bob.pk).update(username="Marlow")

    monkeypatch.setattr(ProfileForm, "is_valid", check_and_be_overtaken)
    assert "That name is taken." in rename(ann, "Marlow").text
    assert User.objects.get(pk=ann.pk).username == "Ann"
