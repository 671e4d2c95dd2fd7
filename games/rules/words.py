from collections.abc import Iterable, Sequence


def listing(words: Iterable[str]) -> str:
    """Ann, Bob and Cat."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def some_of(names: Sequence[str]) -> str:
    """Ann, Bob and 5 others."""
    return listing(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])
