"""A site with players, ratings and matches on it. All of this works on the released code too."""

import json

from benchmarks.bulk import Connection, clone, clone_matches, clone_rows
from tests.support.site import Player, Site

# Run by `outpost shell`, with the test helpers of the code that the site runs.
PLAY_HALFWAY = """
import json
from accounts.models import User
from games.services import talk
from tests.support.matches import play_on, start
one, other = User.objects.named("{one}"), User.objects.named("{other}")
paths = []
for number in range({count}):
    match = play_on(start(one, other, game="{game}", seed=f"{{number:064x}}"), {moves})
    while not match.seats.get(user=one).decision and not match.has_ended:
        match = play_on(match, 1)
    for author in (one, other, one, other):
        talk.say(match_id=match.id, user=author, text="Good luck, and have fun.")
    paths.append(match.get_absolute_url())
print(json.dumps(paths))
"""
MOVES_TO_HALFWAY = {"outpost": 10, "outpost18": 8}
# Two of the players that `fill` adds.
REGULAR, NEWCOMER = "player1", "player4242"
REGULARS_MATCHES = 20


def boards_in_play(site: Site, one: Player, other: Player, game: str, count: int) -> list[str]:
    """The addresses of matches that are well under way, with some chat, in which `one` is to move."""
    code = PLAY_HALFWAY.format(
        one=one.name, other=other.name, game=game, count=count, moves=MOVES_TO_HALFWAY[game]
    )
    return json.loads(site.shell(code))


def fill(db: Connection, reader: str, size: int, one_in: int = 100) -> None:
    """Adds `size` rated players, and as many copies of the finished matches.

    The reader is in one of every `one_in` matches. Everyone else but REGULAR is in two or three.
    """
    [(counts,)] = db.execute(
        "SELECT coalesce(to_regclass('leaderboards_ratingcount'), to_regclass('leaderboards_crowd'))::text"
    )  # The released code has the second name.
    [(me, last)] = db.execute(
        "SELECT id, (SELECT max(id) FROM accounts_user) FROM accounts_user WHERE username = %s", [reader]
    )
    clone(
        db,
        "accounts_user",
        f"accounts_user t, generate_series(1, {size}) n WHERE t.id = {me}",
        username="'player' || n",
    )
    [(regular,)] = db.execute("SELECT id FROM accounts_user WHERE username = %s", [REGULAR])
    ended = "now() - n * interval '1 minute'"
    clone_matches(db, size, "status = 'finished'", ended_at=ended, created_at=ended, private="n % 7 = 0")
    someone = f"{last} + 1 + (n::bigint * 7919 + t.number * 104729) % {size}"
    clone_rows(
        db,
        "games_seat",
        user_id=f"""CASE WHEN n % {one_in} = n / {one_in} % 2 AND t.number = 0 THEN {me}
            WHEN n > (SELECT max(n) FROM copies) - {REGULARS_MATCHES} AND t.number = 1 THEN {regular} ELSE {someone} END""",
    )
    db.execute(f"""
        INSERT INTO leaderboards_competitor (user_id, game)
        SELECT id, game FROM accounts_user, unnest(ARRAY['outpost', 'outpost18']) game WHERE id > {last} OR id = {me};
        INSERT INTO leaderboards_rating
            (competitor_id, user_id, game, season, mu, sigma, points, matches, rivals, is_ranked, played_at)
        SELECT id, user_id, game, '', 1500, 80, CASE WHEN user_id = {me} THEN 1300 ELSE 900 + 400 * (random() + random() + random()) END,
            CASE WHEN id % 10 = 0 AND user_id <> {me} THEN 2 ELSE 20 END, '[1, 2, 3]', id % 10 > 0 OR user_id = {me}, now()
        FROM leaderboards_competitor WHERE user_id > {last} OR user_id = {me};
        DELETE FROM {counts};
        INSERT INTO {counts} (game, season, points, players)
        SELECT game, season, points, count(*) FROM leaderboards_rating WHERE is_ranked GROUP BY 1, 2, 3;
        INSERT INTO leaderboards_change (match_id, seat, competitor_id, number, at, points, gain, season_gain)
        SELECT c.id, s.number, r.id, n, {ended}, 1400 + n % 200, 7, 7
        FROM copies c JOIN games_match m ON m.id = c.id JOIN games_seat s ON s.match_id = c.id
        JOIN leaderboards_competitor r ON (r.user_id, r.game) = (s.user_id, m.game)""")
    with_habits = f"u.username IN ('{reader}', '{REGULAR}', '{NEWCOMER}')"
    clone(
        db,
        "leaderboards_habits",
        f"leaderboards_habits t, accounts_user u WHERE t.user_id IS NULL AND {with_habits}",
        user_id="u.id",
    )
    db.execute("VACUUM ANALYZE")
    db.execute("CHECKPOINT")  # Or the load would still be reaching the disk during the measurement.
