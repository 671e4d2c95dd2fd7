from django.test import Client

from operations.backups import are_guests_locked_out


def test_a_restore_can_tell_that_another_key_shuts_guests_out(db, settings):
    Client().post("/play/bot/outpost/")
    assert not are_guests_locked_out()
    settings.SECRET_KEY = "another key, which is as long as a real one would be"
    assert are_guests_locked_out()
