"""The page on which a player reports another, and reads the answers."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.http import SignedInRequest
from accounts.models import User
from moderation import reporting, subjects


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
    subject = subjects.find(request.GET, request.user)
    form = ReportForm(request.POST or None, initial={"player": subject.author or request.GET.get("player")})
    if form.is_valid():
        reporting.file_report(reporter=request.user, quoted=subject.quoted, **form.cleaned_data)
        messages.success(request, _("Thank you. The answer will come to your inbox."))
        return redirect("reports")
    context = {
        "form": form,
        "message": subject.message,
        "club": subject.club,
        "tournament": subject.tournament,
        "reports": request.user.reports.all()[:20],
    }
    return render(request, "moderation/reports.html", context)
