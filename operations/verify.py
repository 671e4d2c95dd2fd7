"""`outpost verify FILE`, which needs no database and no settings."""

import argparse
import sys
from pathlib import Path

from core.refusals import Illegal
from games.rules import record


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("outpost verify", description="Replay an exported match and check it.")
    parser.add_argument("file", type=Path)
    path = parser.parse_args(arguments).file
    try:
        with path.open("rb") as file:
            match = record.read(file.read(record.MAX_BYTES + 1))
    except OSError as error:
        sys.exit(f"{path} cannot be read: {error.strerror}.")
    except Illegal as error:
        sys.exit(f"Not consistent. {error}")
    print(f"Consistent: {match.rules.name}, rules version {match.rules_version}, {len(match.moves)} moves.")
    if match.result:
        standings = sorted(zip(match.result.places, (seat.name for seat in match.seats), strict=True))
        print(f"Result ({match.result.reason}): {', '.join(f'{place}. {name}' for place, name in standings)}")
    else:
        print("Result: abandoned")
    if match.seating is not None:
        print(f"The seating was fixed, not drawn: {', '.join(seat.name for seat in match.seats)}")
    if unsalted := [seat.name for seat in match.seats if not seat.salt]:
        print(f"Gave no salt: {', '.join(unsalted)}")
    print(f"Seed hash: {match.seed_hash}")
    print("The deal was fair only if this is the hash that the room showed before the match.")
