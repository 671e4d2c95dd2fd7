"""A tournament's standings as CSV that a spreadsheet opens rightly."""

import csv
import re
from fractions import Fraction

from django.http import HttpResponse
from django.utils.text import slugify

from clubs.reading.seen import SeenTournament
from clubs.reading.values import SeenStanding

DECIMALS = 4
MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
)
# A spreadsheet would read these as a formula, a number, a date or a truth value: =A1, 007, 1e5, 1-2, Mar-5.
NOT_READ_AS_TEXT = re.compile(rf"[^a-z].*|true|false|({MONTH})[-. ]*\d[-.\d]*", re.IGNORECASE | re.DOTALL)


def as_text(cell: str) -> str:
    """Quotation marks do not keep a cell as text, but a leading apostrophe does. No name holds one."""
    return f"'{cell}" if NOT_READ_AS_TEXT.fullmatch(cell) else cell


def standings_file(tournament: SeenTournament) -> HttpResponse:
    """Names are ASCII and the headings are English, so the file needs no byte order mark."""
    name = slugify(tournament.row.name) or "tournament"
    response = HttpResponse(
        content_type="text/csv; charset=utf-8",
        headers={
            "Content-Disposition": f'attachment; filename="{name}-standings.csv"',
            "Content-Language": "en",
        },
    )
    writer = csv.writer(response)
    writer.writerow(["place", "name", "points", "tiebreak", "played", "status"])
    for row in tournament.standings:
        writer.writerow(
            [
                row.place,
                as_text(row.entrant.english_name),
                _decimal(row.points),
                _decimal(row.tiebreak),
                row.played,
                status_of(row),
            ]
        )
    return response


def status_of(row: SeenStanding) -> str:
    """The word that the file and the API use for whether a player still takes part."""
    if row.is_struck:
        return "struck"
    return "withdrawn" if row.entrant.left_because else "in"


def _decimal(value: Fraction) -> str:
    """A spreadsheet would read 2/3 as a date."""
    return f"{float(value):.{DECIMALS}f}".rstrip("0").rstrip(".")
