"""`outpost referee`: one JSON question a line in, one JSON answer a line out."""

import json
from collections.abc import Iterable
from typing import Any, TextIO

from games.rules import rules_for
from games.rules.codec import parse_json
from games.rules.errors import Illegal


def answer(line: str | bytes) -> dict[str, Any]:
    try:
        question = parse_json(line)
        if not isinstance(question, dict):
            raise Illegal("A question must be a JSON object.")
        return rules_for(str(question.get("game"))).referee(question)
    except Illegal as error:
        return {"error": str(error)}


def run(questions: Iterable[bytes], answers: TextIO) -> None:
    for line in questions:
        print(json.dumps(answer(line), separators=(",", ":")), file=answers, flush=True)
