import pytest

from core.refusals import NotNow
from games.services import talk
from games.services.talk import Edit
from tests.support.matches import browser_of, start


@pytest.fixture
def save(ann, bob):
    match = start(ann, bob)

    def save(text, *edit):
        return talk.save_note(match_id=match.id, user=ann, text=text, edit=Edit(*edit) if edit else None).text

    return save


def test_a_change_to_an_older_revision_keeps_both_texts_however_often_it_is_sent(save):
    save("From the phone", 0, "phone", 1)
    assert [save("x", 0, "desktop", 1) for _ in range(2)] == ["From the phone\n\n---\n\nx"] * 2
    assert "From the phone" in save("xy", 0, "desktop", 2)


def test_an_older_tab_cannot_empty_a_note_and_a_current_one_can(save):
    save("Keep me", 0, "phone", 1)
    assert (save("", 0, "desktop", 1), save("", 2, "desktop", 2)) == ("Keep me", "")


def test_a_tab_replaces_its_own_text_though_answers_are_lost_or_changes_overtake_each_other(save):
    save("First", 0, "tab", 1)
    assert (save("Third", 0, "tab", 3), save("Second", 0, "tab", 2)) == ("Third", "Third")


def test_a_caller_that_names_no_revision_replaces_the_note(save):
    save("Old")
    assert save("New") == "New"


def test_conflicts_cannot_grow_a_note_without_end(save):
    for letter in "ab":
        save(letter * talk.NOTE_LIMIT, 0, letter, 1)
    with pytest.raises(NotNow, match="changed on another device"):
        save("c", 0, "c", 1)


def test_a_plain_form_from_an_older_page_keeps_both_texts(ann, bob):
    path = f"{start(ann, bob).get_absolute_url()}note/"
    for text in ("Phone", "Desktop"):
        browser_of(ann).post(path, {"note": text, "revision": 0})
    assert ann.notes.get().text == "Phone\n\n---\n\nDesktop"


def test_a_chat_line_that_is_sent_again_is_stored_once(ann, bob):
    match = start(ann, bob)
    for user, key in ((ann, "1-2"), (ann, "1-2"), (bob, "1-2"), (ann, ""), (ann, "")):
        talk.say(match_id=match.id, user=user, text="Hello", key=key)
    assert match.chat.count() == 4
