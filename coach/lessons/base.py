from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.reading.values import SeenMatch
from games.rules.base import AnyRules


@dataclass(frozen=True, slots=True)
class Advice:
    task: str
    why: str
    # A CSS selector for the control to use.
    control: str = ""


@dataclass(frozen=True, slots=True)
class Lesson:
    rules: AnyRules
    options: dict[str, Any]
    # The player has seat 0.
    position: Any
    rival: str
    advise: Callable[[SeenMatch], Advice]
