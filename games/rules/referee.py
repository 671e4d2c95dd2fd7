"""`outpost referee`: one JSON question a line in, one JSON answer a line out."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from core.json_text import parse_json
from core.refusals import Illegal
from games.rules import rules_for

MAX_LINE_BYTES = 256_000


def answer(line: str | bytes) -> dict[str, Any]:
    try:
        if len(line) > MAX_LINE_BYTES:
            raise Illegal(
                "The line is too long: the limit is %(most)s bytes.", code="too_large", most=MAX_LINE_BYTES
            )
        question = parse_json(line)
        if not isinstance(question, dict):
            raise Illegal("A question must be a JSON object.", code="malformed")
        return rules_for(str(question.get("game"))).referee(question)
    except Illegal as error:
        return {"error": str(error)}


def run(questions: Iterable[bytes], answers: TextIO) -> None:
    for line in _lines(questions) if isinstance(questions, io.BufferedIOBase) else questions:
        print(json.dumps(answer(line), separators=(",", ":")), file=answers, flush=True)


def _lines(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """Only the start of a line that is too long is read into memory. It is answered, and the rest skipped."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        yield line
        while len(line) > MAX_LINE_BYTES and not line.endswith(b"\n"):
            line = stream.readline(MAX_LINE_BYTES + 1)
