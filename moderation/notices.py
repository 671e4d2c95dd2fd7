"""The notices about reports."""

from django.db.models import CharField, Exists, OuterRef, Q
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from moderation.models import Report
from notifications.kinds import Kind, Wording, register

_unanswered = Report.objects.alias(key=Cast("pk", CharField())).filter(answer="")

REPORT = register(
    Kind(
        name="report",
        label=gettext_lazy("New report"),
        word=lambda notice, match: Wording(
            _("Moderation"),
            _("A player has sent a report."),
            reverse("admin:moderation_report_change", args=[notice.subject]),
        ),
        audience=lambda report: User.objects.filter(is_staff=True, is_active=True),
        is_offered_to=lambda user: user.is_staff,
        still_current=Q(Exists(_unanswered.filter(key=OuterRef("subject")))),
    )
)
ANSWER = register(
    Kind(
        name="answer",
        label=gettext_lazy("Answer to a report"),
        word=lambda notice, match: Wording(
            _("Your report"), _("Whoever runs this site has answered it."), reverse("reports")
        ),
        audience=lambda report: [report.reporter] if report.reporter else [],
        transports=("inbox", "email"),
    )
)
