from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.http import SignedInRequest
from accounts.models import User
from clubs import finding
from clubs.models import LogEntry, Tournament
from clubs.reading import access
from core import limits
from core.http import number_in
from games.models import ChatMessage
from moderation import notices
from moderation.models import Report
from notifications import dispatch

ANNOUNCEMENTS_QUOTED = 3


class ReportForm(forms.Form):
    player = forms.CharField(label=_("Player"), max_length=40)
    text = forms.CharField(
        label=_("What happened"), max_length=2000, widget=forms.Textarea({"rows": 4, "dir": "auto"})
    )

    def clean_player(self) -> User:
        if player := User.objects.named(self.cleaned_data["player"]):
            return player
        raise forms.ValidationError(_("No player has that name."))


@login_required
def reports(request: SignedInRequest) -> HttpResponse:
    readable = ChatMessage.objects.filter(match__seats__user=request.user)
    message = readable.filter(pk=number_in(request.GET, "message")).first()
    club = finding.by_id(request.GET["club"], request.user) if "club" in request.GET else None
    # A report of a club names its first organiser, and quotes the club's own words.
    author, words = (message.author, message.text) if message else (None, "")
    if club:
        author, words = finding.organisers(club).first(), f"{club.name}\n{club.description}".strip()
    tournament = access.find(request.GET["tournament"], request.user) if "tournament" in request.GET else None
    if tournament:
        author, words = tournament.organiser, _words_of(tournament)
    form = ReportForm(request.POST or None, initial={"player": author or request.GET.get("player")})
    if form.is_valid():
        limits.REPORTS.spend(request.user.pk)
        quoted = f"{author or 'Former player'}: {words}" if words else ""
        player = form.cleaned_data["player"]
        with transaction.atomic():
            report = Report.objects.create(
                reporter=request.user, quoted=quoted, player_name=player.username, **form.cleaned_data
            )
            dispatch.notify(notices.REPORT, report)
        messages.success(request, _("Thank you. The answer will come to your inbox."))
        return redirect("reports")
    context = {
        "form": form,
        "message": message,
        "club": club,
        "tournament": tournament,
        "reports": request.user.reports.all()[:20],
    }
    return render(request, "moderation/reports.html", context)


def _words_of(tournament: Tournament) -> str:
    latest = tournament.log.filter(act=LogEntry.Act.ANNOUNCED).order_by("-pk")[:ANNOUNCEMENTS_QUOTED]
    return "\n".join([tournament.name, *(entry.text for entry in latest)])
