"""The short codes that people read out and type, such as a room's or a club's."""

import re
from urllib.parse import unquote

from django.utils.crypto import get_random_string

# It leaves out 0, O, 1, I and L, which are misread for one another.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_code(length: int) -> str:
    return get_random_string(length, ALPHABET)


def code_in(typed: str, *, length: int, link_prefix: str) -> str:
    """The code in what someone typed or pasted, or "" if there is none.

    In a pasted link, the code is what follows `link_prefix`, such as "/m/".
    """
    link = re.search(rf"{re.escape(link_prefix)}([^/?#\s]+)", typed, re.IGNORECASE)
    code = re.sub(r"[\W_]", "", unquote(link[1]) if link else typed).upper()
    return code if len(code) == length and code.isascii() and code.isalnum() else ""
