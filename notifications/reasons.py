"""Why a delivery is waiting, was dropped or failed. A row stores the code, and is worded when it is shown."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Reason(models.TextChoices):
    """Each code with its sentence. Stored rows hold these codes, so a code is never changed or removed."""

    LIVE_MATCH = "live_match", _("Live matches send no message for each move.")
    AGAINST_BOTS = "against_bots", _("Matches against bots send only reminders and missed deadlines.")
    ASLEEP = "asleep", _("It waits for the end of your sleep hours.")
    HEARD_LATELY = "heard_lately", _("You heard about this match minutes ago.")
    OVERTAKEN = "overtaken", _("You had already acted, or the match had moved on.")
    TURNED_OFF = "turned_off", _("You had turned it off.")
    OUR_FAULT = "our_fault", _("Something went wrong on our side.")

    NO_MAIL_SERVER = "no_mail_server", _("To the console only: this site has no mail server.")
    ADDRESS_UNVERIFIED = "address_unverified", _("Your e-mail address is not verified.")
    ADDRESS_REFUSED = "address_refused", _("The mail server refused your address (%(status)s).")
    MESSAGE_REFUSED = "message_refused", _("The mail server refused the message (%(status)s).")
    SITE_REFUSED = (
        "site_refused",
        _("The mail server is not taking mail from this site (%(status)s). Your address is not at fault."),
    )
    MAIL_UNREACHABLE = "mail_unreachable", _("The mail server could not be reached.")

    DEVICE_REMOVED = "device_removed", _("That device was removed.")
    DEVICE_GONE = "device_gone", _("That device no longer takes pushes, so we have removed it.")
    PUSH_UNREACHABLE = "push_unreachable", _("The push service did not answer.")
    PUSH_REFUSED = "push_refused", _("The push service answered %(status)s.")

    WEBHOOK_REMOVED = "webhook_removed", _("The webhook was removed, or its host is no longer allowed.")
    WEBHOOK_GONE = "webhook_gone", _("The webhook no longer exists, so we have removed it.")
    WEBHOOK_UNREACHABLE = "webhook_unreachable", _("The webhook did not answer.")
    WEBHOOK_REFUSED = "webhook_refused", _("The webhook answered %(status)s.")
    FORUM_CHANNEL = (
        "forum_channel",
        _("That is a forum channel. Add ?thread_id= and a post’s id to the address."),
    )
