"""The API under /api/v1, and the one shape of its errors."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser
from ninja.renderers import BaseRenderer
from pydantic_core import to_json

from accounts.api_auth import PLAYER
from clubs import club_api, tournament_api
from coach import api as coach
from core import deleted_rows
from core.api import Problem, problem
from core.database import DATABASE_FAILURES
from core.http import View
from core.json_text import parse_json
from core.refusals import Illegal, NotFound, Refusal, database_down
from games.api import me
from games.api import routes as matches
from games.rules.codec import explain
from leaderboards import api as leaderboards
from matchmaking import api as matchmaking
from notifications import api as notifications
from people import api as people
from puzzles import api as puzzles


class ObjectParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = parse_json(request.body)
        if not isinstance(body, dict):
            raise Illegal("The body must be a JSON object.", code="malformed")
        return body


class Renderer(BaseRenderer):
    """Writes times exactly as the sockets do."""

    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return to_json(data)


class Api(NinjaAPI):
    def get_openapi_schema(self, **kwargs: Any) -> OpenAPISchema:
        """The API has one address, so no argument changes the document. Callers must not change it."""
        return self._document

    @cached_property
    def _document(self) -> OpenAPISchema:
        """Adds our errors, which every route shares."""
        document = super().get_openapi_schema()
        document["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        refusal = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for operations in document["paths"].values():
            for operation in operations.values():
                operation["responses"]["4XX"] = {
                    "description": "Refused, with the reason",
                    "content": refusal,
                }
        return document


api = Api(
    title="Outpost", version="1", auth=PLAYER, parser=ObjectParser(), renderer=Renderer(), docs_url=None
)
api.add_router("/me", me.router)
api.add_router("/matches", matches.router)
api.add_router("/matches", coach.router)
api.add_router("/leaderboards", leaderboards.router)
api.add_router("/queue", matchmaking.router)
api.add_router("/notifications", notifications.router)
api.add_router("/clubs", club_api.router)
api.add_router("/tournaments", tournament_api.router)
api.add_router("/puzzles", puzzles.router)
api.add_router("", people.router)


class _NoToken(Refusal):
    status = 401


class _WrongMethod(Refusal):
    status = 405


class _TooLarge(Refusal):
    status = 413


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    return problem(NotFound("There is no such route or id.", code="no_such_route"))


def explain_wrong_methods(respond: View) -> View:
    """Middleware, since Ninja answers a wrong method in plain text and offers no hook."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if response.status_code != 405 or not request.path.startswith("/api/"):
            return response
        answer = problem(
            _WrongMethod(
                "This route takes %(allowed)s, not %(method)s.",
                code="wrong_method",
                allowed=response["Allow"],
                method=request.method,
            )
        )
        answer["Allow"] = response["Allow"]
        return answer

    return middleware


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> JsonResponse:
    return problem(refusal)


@api.exception_handler(AuthenticationError)
def not_signed_in(request: HttpRequest, error: AuthenticationError) -> JsonResponse:
    response = problem(
        _NoToken("This needs a valid token, sent as Authorization: Bearer TOKEN.", code="no_token")
    )
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> JsonResponse:
    first: Any = error.errors[0]
    where = [part for part in first["loc"] if part not in ("body", "query", "path")] or ["The body"]
    return problem(Illegal(explain({**first, "loc": where}), code="malformed"))  # type: ignore[typeddict-item]


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> JsonResponse:
    """Ninja wraps whatever the parser raises in a 400 that drops the cause."""
    if isinstance(error.__cause__, Illegal):
        return problem(error.__cause__)
    response = problem(Illegal(str(error), code="malformed"))
    response.status_code = error.status_code
    return response


@api.exception_handler(RequestDataTooBig)
def too_large(request: HttpRequest, error: RequestDataTooBig) -> JsonResponse:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return problem(
        _TooLarge("The body is too large: the limit is %(limit)s bytes.", code="too_large", limit=limit)
    )


@api.exception_handler(IntegrityError)
def just_deleted(request: HttpRequest, error: IntegrityError) -> JsonResponse:
    if not deleted_rows.is_broken_link(error):
        raise error
    return problem(deleted_rows.refusal_for(error))


def unavailable(request: HttpRequest, error: Any) -> JsonResponse:
    return problem(database_down())


for failure in DATABASE_FAILURES:
    api.add_exception_handler(failure, unavailable)
