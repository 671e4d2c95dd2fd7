from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.forms import ProfileForm
from accounts.http import SignedInRequest
from accounts.models import User


@login_required
def profile_settings(request: SignedInRequest) -> HttpResponse:
    # A copy, or a refused name would show in the page's header.
    player = User.objects.get(pk=request.user.pk)
    form = ProfileForm(
        request.POST or None, instance=player, initial={"time_zone": timezone.get_current_timezone_name()}
    )
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form})
