"""Measures Outpost's bots and its coach: `python -m benchmarks.arena_outpost [REPORT ...] [--plans PLANS.csv]`."""

import argparse
from pathlib import Path

from benchmarks.arena_outpost_chances import report_calibration, report_fit
from benchmarks.arena_outpost_coach import report_coach
from benchmarks.arena_outpost_strength import (
    report_attacks,
    report_pairings,
    report_people,
    report_speed,
    report_tables,
)

REPORTS = {
    "attacks": report_attacks,
    "pairings": report_pairings,
    "tables": report_tables,
    "speed": report_speed,
    "coach": report_coach,
    "chances": report_calibration,
    "fit": report_fit,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "reports", nargs="*", help=f"any of {', '.join(REPORTS)}; with no arguments, all of them"
    )
    parser.add_argument("--plans", type=Path, help="a CSV of people's plans, in columns value_1 to value_10")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.reports if name not in REPORTS]:
        parser.error(f"there is no report called {unknown[0]}")
    if arguments.plans:
        report_people(arguments.plans)
    for name in arguments.reports or ([] if arguments.plans else REPORTS):
        REPORTS[name]()
        print(flush=True)


if __name__ == "__main__":
    main()
