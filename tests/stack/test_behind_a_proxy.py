"""The shipped Caddyfile in front of the real processes, over TLS on loopback."""

import re
import shutil
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.servers import Process, Web, clean_environment, free_port, wait_for
from tests.support.site import Site, hear

pytestmark = pytest.mark.once
CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
ON_LOOPBACK = (
    "{\nadmin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nauto_https disable_redirects\n}\n"
)


def post_form(client, page, action, **fields):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get(page).text)[1]
    return client.post(action, data={"csrfmiddlewaretoken": token, **fields})


def test_sign_in_csrf_sockets_and_client_addresses_work_behind_the_proxy(tmp_path, production_database):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed: apt install caddy, or brew install caddy")
    port = free_port()
    url = f"https://localhost:{port}"
    (tmp_path / "Caddyfile").write_text(ON_LOOPBACK + CADDYFILE.read_text())
    with Site(tmp_path, production_database, SITE_URL=url, OUTPOST_RATE_LIMITS="on") as site:
        assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING")
        folders = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        environment = clean_environment(
            SITE_URL=url, OUTPOST_UPSTREAMS=f"127.0.0.1:{site.web.port}", **folders
        )
        site.enter_context(Process(["caddy", "run"], tmp_path / "caddy.log", cwd=tmp_path, env=environment))
        root = tmp_path / "caddy/pki/authorities/local/root.crt"
        tls = wait_for(lambda: ssl.create_default_context(cafile=root), "the certificate", ignoring=OSError)

        def client_from(address):
            transport = httpx.HTTPTransport(verify=tls, local_address=address)
            return site.enter_context(
                httpx.Client(base_url=url, transport=transport, headers={"Origin": url})
            )

        browser = client_from("127.0.0.1")
        wait_for(lambda: browser.get("/healthz"), "the proxy", ignoring=httpx.TransportError)
        signed_up = post_form(browser, *["/accounts/signup/"] * 2, username="Ann", password1="plum-orchard-9")
        assert (signed_up.status_code, "Secure" in signed_up.headers["Set-Cookie"]) == (302, True)
        assert browser.post("/play/bot/outpost/").status_code == 403
        board = browser.get(post_form(browser, "/", "/play/bot/outpost/").headers["Location"]).text
        match_id = re.search(r'data-live="match:([^:]+)', board)[1]
        path, cookie = f"/ws/matches/{match_id}/", f"sessionid={browser.cookies['sessionid']}"
        with connect(
            f"wss://localhost:{port}{path}",
            ssl=tls,
            origin=url,
            additional_headers={"Cookie": cookie},
            proxy=None,
        ) as live:
            assert hear(live)["match"]["decision"]

        guesser, neighbour = client_from("127.0.0.2"), client_from("127.0.0.3")
        guesses = (guesser.get("/m/ZZZZZZ/", headers={"X-Forwarded-For": f"127.0.1.{n}"}) for n in range(130))
        assert any(guess.status_code == 429 for guess in guesses)
        assert neighbour.get("/m/ZZZZZZ/").status_code == 404


def test_behind_a_second_proxy_visitors_are_told_apart_and_a_probe_by_address_is_answered(
    tmp_path, site_folder
):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed: apt install caddy, or brew install caddy")
    url = f"http://localhost:{free_port()}"
    (tmp_path / "Caddyfile").write_text(ON_LOOPBACK + CADDYFILE.read_text())
    variables = {"OUTPOST_PROXIES": "2", "OUTPOST_RATE_LIMITS": "on", "OUTPOST_METRICS_TOKEN": "t"}
    with Site(site_folder, SITE_URL=url, **variables) as site:
        folders = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        environment = clean_environment(
            SITE_URL=url, OUTPOST_UPSTREAMS=f"127.0.0.1:{site.web.port}", **folders
        )
        site.enter_context(Process(["caddy", "run"], tmp_path / "caddy.log", cwd=tmp_path, env=environment))
        outer_proxy = site.enter_context(httpx.Client(base_url=url, trust_env=False))
        wait_for(lambda: outer_proxy.get("/healthz"), "the proxy", ignoring=httpx.TransportError)

        def guess(forwarded_for):
            return outer_proxy.get("/m/ZZZZZZ/", headers={"X-Forwarded-For": forwarded_for}).status_code

        assert any(guess(f"127.0.1.{n}, 127.0.0.2") == 429 for n in range(130))
        assert guess("127.0.0.3") == 404
        assert outer_proxy.get("/m/ZZZZZZ/").status_code == 404
        assert "fewer addresses in X-Forwarded-For" in site.logs()

        by_address = {"Host": "127.0.0.9:8000", "Authorization": "Bearer t"}
        answers = [site.http.get(path, headers=by_address) for path in ("/healthz", "/metrics", "/")]
        assert [answer.status_code for answer in answers] == [200, 200, 400]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_several_web_processes_start_and_migrate_at_once(tmp_path, request, kind):
    database = (
        {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if kind == "postgres" else {}
    )
    webs = [
        Web(tmp_path, clean_environment(OUTPOST_DATA_DIR=str(tmp_path / "data"), **database))
        for _ in range(3)
    ]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        list(pool.map(stack.enter_context, webs))
        assert [httpx.get(f"{web.url}/play/", trust_env=False).status_code for web in webs] == [200] * 3


def test_a_huge_body_is_cut_off_on_the_way_in(site):
    with socket.create_connection(("127.0.0.1", site.web.port), timeout=20) as connection:
        head = b"POST /api/v1/matches HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        connection.sendall(head + b" " * 8_000_001)
        assert connection.recv(1000).startswith(b"HTTP/1.1 413")
