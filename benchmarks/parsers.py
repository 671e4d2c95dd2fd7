"""The time and memory that it takes to refuse bad input. It reads /proc, so it needs Linux."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tests.support import bad_input
from tests.support.long_matches import compact, endless_match
from tests.support.site import Site


def show(parser: str, case: str, seconds: float, memory: int, answer: object) -> None:
    print(f"{parser:8}{case:36}{seconds:6.2f} s{memory / 1e6:5.0f} MB  {str(answer)[-70:]}", flush=True)


def longest_matches() -> Iterator[tuple[str, bytes]]:
    """Only a fold of the whole match can find a fault in its last move."""
    for seats in (2, 8):
        match = endless_match(5_000_000, seats)
        match["moves"][-1]["entry"]["seats"] = [9]
        yield f"5 MB, {seats} seats, last move wrong", compact(match)


def measure_the_site(site: Site) -> None:
    [player], pid = site.players(1), site.web.running.pid
    requests = [
        (name, "/api/v1/matches", "application/json", b'{"game":"outpost","options":%s}' % value)
        for name, value in bad_input.costly_values(250_000).items()
    ]
    requests += [(name, "/replays/upload/", kind, body) for name, kind, body in bad_input.bad_forms()]
    headers = player.headers | {"Cookie": f"sessionid={player.session}; csrftoken={'a' * 32}"}
    at_start = bad_input.memory(pid, "VmRSS")
    for name, path, kind, body in requests:
        bad_input.reset_peak(pid)
        started = time.perf_counter()
        answer = site.http.post(path, content=body, headers=headers | {"Content-Type": kind})
        seconds, peak = time.perf_counter() - started, bad_input.memory(pid, "VmHWM") - at_start
        show("API" if "api" in path else "form", name, seconds, peak, answer.status_code)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        batches = [(parser, cases()) for parser, cases in bad_input.CASES.items()]
        for parser, cases in [*batches, ("replay", longest_matches())]:
            for case, (refusal, seconds, memory) in bad_input.try_capped(parser, cases, folder).items():
                show(parser, case, seconds, memory, refusal)
        with Site(folder) as site:
            measure_the_site(site)


if __name__ == "__main__":
    main()
