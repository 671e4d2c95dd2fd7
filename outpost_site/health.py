from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.services import heartbeats


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        problem = None if heartbeats.is_alive("sweep") else "The deadline sweep has not run lately."
    except Error:
        problem = "The database does not answer."
    return JsonResponse({"detail": problem or "ok"}, status=503 if problem else 200)
