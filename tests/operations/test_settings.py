"""Each setting works as it was meant, or is refused with its cause."""

import os
import runpy
from pathlib import Path
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

import outpost_site

pytestmark = pytest.mark.once


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(**variables):
        with mock.patch.dict(os.environ, {"OUTPOST_DATA_DIR": str(tmp_path), **variables}, clear=True):
            return runpy.run_path(Path(outpost_site.__file__).with_name("settings.py"))

    return load


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("EMAIL_URL", "smtp://club:fern#moss@host:25", "write # as %23"),
        ("EMAIL_URL", "smtp://club:12#moss@host:25", "write # as %23"),
        ("EMAIL_URL", "smtp://club:12/moss@host", "/ as %2F"),
        ("EMAIL_URL", "smtp://club:12?moss=1@host", "? as %3F"),
        ("EMAIL_URL", "smtp://club:[moss]@host", "[ as %5B"),
        ("EMAIL_URL", "smtp://club@example.org:fern/mo?ss=1@host", "percent-encoded"),
        ("EMAIL_URL", "smtp://club:moss@host # ours", "comment"),
        ("EMAIL_URL", "smtp://club:moss@host # ask ann@example.org", "comment"),
        ("EMAIL_URL", '"smtp://club:moss@host"', "quotes"),
        ("EMAIL_URL", "smtp://club:moss@host?tls=true", "option that is not known"),
        ("EMAIL_URL", "smtp://club:moss@host/587", "must end with its host or port"),
        ("EMAIL_URL", "smtp://club:moss@", "needs a host"),
        ("EMAIL_URL", "smtp://moss@host", "both a user and a password"),
        ("EMAIL_URL", "smtp://club:mossé@host", "ASCII"),
        ("EMAIL_URL", "smtp://club:moss@host:70000", "port"),
        ("EMAIL_URL", "smtp://club:moss@host:0", "port"),
        ("EMAIL_FROM", "games@example.org # ours", "comment"),
        ("EMAIL_FROM", '"Club <games@example.org>"', "quotes"),
        ("EMAIL_FROM", "Our Club games@example.org", "must be like"),
        ("EMAIL_FROM", "Club <games@example.org", "must be like"),
        ("SITE_URL", "https://play.example.org # ours", "comment"),
        ("SITE_URL", "https://play.example.org#ours", "one host"),
        ("SITE_URL", "https://play.example.org?a=1", "one host"),
        ("SITE_URL", "https://club:moss@play.example.org", "one host"),
        ("SITE_URL", "https://a.example.org,b.example.org", "one host"),
        ("SITE_URL", "https://play.example.org ours", "a space"),
        ("SITE_URL", "https://play.example.org/games", "no path"),
        ("SITE_URL", "https://*.example.org", "needs a host"),
        ("SITE_URL", "https://.example.org", "needs a host"),
        ("SITE_URL", "https://our_club.example.org", "no _"),
        ("DATABASE_URL", "postgres://club:12#moss@host/db", "write # as %23"),
        ("DATABASE_URL", "postgres://club:12/moss@host/db", "/ as %2F"),
        ("DATABASE_URL", "postgres://club:moss@host/db # ours", "comment"),
        ("DATABASE_URL", "postgres://club:moss@host", "the database's name"),
        ("DATABASE_URL", "postgres://club:moss@host/db?sslmode", "name=value"),
        ("DATABASE_URL", "sqlite://club.db", "four slashes"),
        ("DATABASE_URL", "sqlite:///srv/club.db", "four slashes"),
        ("DATABASE_URL", "sqlite:///:memory:", "must name a file"),
        ("DATABASE_URL", "sqlite:///", "must name a file"),
        ("DATABASE_URL", "sqlite:///club.db # ours", "comment"),
        ("REDIS_URL", "redis://:12#moss@host/0", "write # as %23"),
        ("REDIS_URL", "redis://host/0 # ours", "comment"),
        ("REDIS_URL", "redis://host/outpost", "number"),
        ("REDIS_URL", "redis://host/0?ssl_cert_reqs=required", "only with rediss://"),
        ("REDIS_URL", "rediss://host/0?ssl_cert_reqs=yes", "required, optional or none"),
        ("OUTPOST_WEBHOOK_HOSTS", "chat.example.org # ours", "comment"),
        ("OUTPOST_PUSH_HOSTS", "*.example.org", "whole host names"),
        ("OUTPOST_PUSH_HOSTS", "ftp://example.org", "must start with"),
        ("OUTPOST_METRICS_TOKEN", "moss # ours", "comment"),
        ("OUTPOST_DATA_DIR", "data # ours", "comment"),
        ("OUTPOST_DATABASE_POOL", "many", "whole number"),
    ],
)
def test_a_setting_that_would_be_misread_is_refused_without_showing_its_password(load, name, value, cause):
    with pytest.raises(ImproperlyConfigured) as refusal:
        load(**{name: value})
    assert name in str(refusal.value)
    assert cause in str(refusal.value)
    assert "moss" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "port", "tls"),
    [
        ("smtp://host", 25, None),
        ("smtp+tls://host", 587, "TLS"),
        ("smtp+ssl://host", 465, "SSL"),
        ("SMTPS://host/", 465, "SSL"),
        ("smtps://host:2465", 2465, "SSL"),
        ("smtps://host:587", 587, "TLS"),
        ("smtps://host:25", 25, "TLS"),
        ("smtp://host:587?EMAIL_USE_TLS=True", 587, "TLS"),
        ("smtp://host?email_use_tls=False", 25, None),
    ],
)
def test_the_scheme_of_the_mail_server_chooses_its_port_and_kind_of_tls(load, url, port, tls):
    found = load(EMAIL_URL=url)
    assert found["EMAIL_PORT"] == port
    assert (found["EMAIL_USE_TLS"], found["EMAIL_USE_SSL"]) == (tls == "TLS", tls == "SSL")


@pytest.mark.parametrize(
    ("written", "meant"), [("fern%23moss", "fern#moss"), ("ab cd+e", "ab cd+e"), ("0a@b:c%", "0a@b:c%")]
)
def test_a_password_arrives_whole(load, written, meant):
    found = load(
        EMAIL_URL=f"smtp://ann@example.org:{written}@host",
        DATABASE_URL=f"postgres://ann:{written}@host/db?application_name=a@b",
    )
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("ann@example.org", meant)
    assert found["DATABASES"]["default"]["PASSWORD"] == meant


@pytest.mark.parametrize(
    ("name", "written", "meant"),
    [
        ("SITE_URL", " HTTPS://Play.Example.org.:443/ ", "https://play.example.org"),
        ("SITE_URL", "https://bücher.example", "https://xn--bcher-kva.example"),
        ("SITE_URL", "http://[0:0::1]:8000", "http://[::1]:8000"),
        ("REDIS_URL", "redis://host?db=2", "redis://host/2"),
        ("REDIS_URL", "rediss://host", "rediss://host/0?ssl_cert_reqs=required"),
        ("REDIS_URL", "rediss://host/1?ssl_cert_reqs=CERT_NONE", "rediss://host/1?ssl_cert_reqs=none"),
        ("SECRET_KEY", "'any # text'", "'any # text'"),
    ],
)
def test_a_setting_as_people_write_it_works(load, name, written, meant):
    assert load(**{name: written})[name] == meant


@pytest.mark.parametrize(
    "sender", ["a@b.org", "Club #2 <a+b@c.org>", '"Club, The" <a@b.org>', "Échecs St. Jean <o'hara@b.org>"]
)
def test_usual_senders_are_accepted(load, sender):
    assert load(EMAIL_FROM=sender)["DEFAULT_FROM_EMAIL"] == sender


@pytest.mark.parametrize(
    ("url", "host"),
    [("postgres:///db", ""), ("postgres://%2FRun%2Fpg/db", "/Run/pg"), ("postgresql://me@[::1]/db/", "::1")],
)
def test_postgresql_is_found_by_socket_or_address(load, url, host):
    database = load(DATABASE_URL=url)["DATABASES"]["default"]
    assert (database["HOST"], database["NAME"]) == (host, "db")


def test_a_folder_that_exists_may_have_a_hash_in_its_name(load, tmp_path):
    (folder := tmp_path / "Club #2").mkdir()
    assert load(OUTPOST_DATA_DIR=str(folder))["DATA_DIR"] == folder
