"""The list pages, with 100,000 players and 100,000 finished matches."""

import time

import psycopg

from benchmarks.bulk import Connection, clone, clone_matches, clone_rows
from benchmarks.stack import percentile, production_site

SIZE = 100_000
REQUESTS = 100


def fill(db: Connection, reader: str) -> None:
    """The reader is in one match in a hundred, which is far more than anyone else."""
    [(me, last)] = db.execute(
        "SELECT id, (SELECT max(id) FROM accounts_user) FROM accounts_user WHERE username = %s", [reader]
    )
    clone(
        db,
        "accounts_user",
        f"accounts_user t, generate_series(1, {SIZE}) n WHERE t.id = {me}",
        username="'player' || n",
    )
    ended = "now() - n * interval '1 minute'"
    clone_matches(db, SIZE, "status = 'finished'", ended_at=ended, created_at=ended, private="n % 7 = 0")
    someone = f"{last} + 1 + (n::bigint * 7919 + t.number * 104729) % {SIZE}"
    clone_rows(
        db,
        "games_seat",
        user_id=f"CASE WHEN n % 100 = n / 100 % 2 AND t.number = 0 THEN {me} ELSE {someone} END",
    )
    db.execute(f"""
        INSERT INTO leaderboards_competitor (user_id, game)
        SELECT id, game FROM accounts_user, unnest(ARRAY['outpost', 'outpost18']) game WHERE id > {last} OR id = {me};
        INSERT INTO leaderboards_rating
            (competitor_id, user_id, game, season, mu, sigma, points, matches, rivals, is_ranked, played_at)
        SELECT id, user_id, game, '', 1500, 80, CASE WHEN user_id = {me} THEN 1300 ELSE 900 + 400 * (random() + random() + random()) END,
            CASE WHEN id % 10 = 0 AND user_id <> {me} THEN 2 ELSE 20 END, '[1, 2, 3]', id % 10 > 0 OR user_id = {me}, now()
        FROM leaderboards_competitor WHERE user_id > {last} OR user_id = {me};
        DELETE FROM leaderboards_crowd;
        INSERT INTO leaderboards_crowd (game, season, points, players)
        SELECT game, season, points, count(*) FROM leaderboards_rating WHERE is_ranked GROUP BY 1, 2, 3;
        INSERT INTO leaderboards_change (match_id, seat, competitor_id, number, at, points, gain, season_gain)
        SELECT c.id, s.number, r.id, n, {ended}, 1400 + n % 200, 7, 7
        FROM copies c JOIN games_match m ON m.id = c.id JOIN games_seat s ON s.match_id = c.id
        JOIN leaderboards_competitor r ON (r.user_id, r.game) = (s.user_id, m.game)""")
    clone(db, "leaderboards_habits", "leaderboards_habits t WHERE t.user_id IS NULL", user_id=str(me))
    db.execute("VACUUM ANALYZE")
    db.execute("CHECKPOINT")  # Or the load would still be reaching the disk during the measurement.


def main() -> None:
    with production_site() as (site, _), psycopg.connect(site.database_url, autocommit=True) as db:
        site.run("demo", "--size=8")
        reader, rival = site.players(2)
        for _ in range(10):
            site.start_match([reader, rival])
        fill(db, reader.name)
        pages = {
            "Leaderboard with my place": "/leaderboards/outpost/",
            "Leaderboard, page 1,500": "/leaderboards/outpost/?page=1500",
            "Leaderboard, a search": "/leaderboards/outpost/?search=player4242",
            "Profile, 1,000 matches": f"/players/{reader.name}/",
            "Profile of another player": "/players/player4242/",
            "Replay list": "/replays/",
            "Replay list, filtered": f"/replays/?player={reader.name}&result=won&game=outpost18",
            "My matches": "/",
        }
        timed: dict[str, list[float]] = {name: [] for name in pages}
        for _ in range(REQUESTS):  # The pages take turns, so that a slow spell falls on all alike.
            for name, path in pages.items():
                began = time.perf_counter()
                site.http.get(path, headers={"Cookie": f"sessionid={reader.session}"}).raise_for_status()
                timed[name].append(1000 * (time.perf_counter() - began))
        print("| Page | Median, ms | 95th percentile |")
        for name, times in timed.items():
            print(f"| {name} | {percentile(times, 0.5):.0f} | {percentile(times, 0.95):.0f} |", flush=True)


if __name__ == "__main__":
    main()
