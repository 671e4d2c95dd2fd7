from collections.abc import Iterable


def listing(words: Iterable[str]) -> str:
    """Ann, Bob and Cat."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last
