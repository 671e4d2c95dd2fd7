"""Wording an unexpected error for the operator. This needs no Django."""


def first_line(error: BaseException) -> str:
    """A database's message goes on with details, which may quote the statement and the values in it."""
    return str(error).partition("\n")[0]
