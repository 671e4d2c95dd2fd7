"""`outpost doctor`, against real servers that work and that do not."""

import re
import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult

from tests.support.mail import MailServer
from tests.support.network import certificate
from tests.support.servers import OUTPOST, clean_environment, free_port

pytestmark = pytest.mark.once


def doctor(environment, *arguments):
    """Its exit status, and each part's verdict, finding and remedy as one string."""
    done = subprocess.run([OUTPOST, "doctor", *arguments], env=environment, capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    assert "hunter2" not in done.stdout + done.stderr
    findings = re.findall(r"^(\w+) +([\w ]+): (.*(?:\n .*)?)", done.stdout, re.MULTILINE)
    return done.returncode, {part: f"{verdict} {text}" for verdict, part, text in findings}


def test_a_sound_site_passes_and_mail_is_sent_only_when_asked(site):
    with MailServer() as smtp:
        environment = site.environment | {"EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}"}
        status, found = doctor(environment)
        assert (status, [text[:2] for text in found.values()], smtp.messages) == (0, ["ok"] * 6, []), found
        assert doctor(environment, "--mail-to", "ann@example.org")[0] == 0
        assert [mail["To"] for mail in smtp.messages] == ["ann@example.org"]

        smtp.refusals["MAIL"] = "553 That address is not yours"
        status, found = doctor(environment | {"SITE_URL": f"http://127.0.0.1:{smtp.port}"})
        assert (status, "Set EMAIL_FROM" in found["Mail"]) == (1, True)
        assert found["Site address"].startswith("FAULT")


def test_with_everything_down_each_fault_names_its_setting(tmp_path):
    nowhere = f"127.0.0.1:{free_port()}"
    variables = {
        "Database": ("DATABASE_URL", f"postgres://me:hunter2@{nowhere}/db"),
        "Redis": ("REDIS_URL", f"redis://:hunter2@{nowhere}/0"),
        "Mail": ("EMAIL_URL", f"smtp://me:hunter2@{nowhere}"),
        "Site address": ("SITE_URL", f"https://{nowhere}"),
    }
    status, found = doctor(clean_environment(OUTPOST_DATA_DIR=str(tmp_path), **dict(variables.values())))
    assert status == 1
    for part, (name, _) in variables.items():
        assert re.fullmatch(rf"FAULT .*Connection refused.*\n.*{name}.*", found[part]), found[part]


def test_a_new_site_is_told_to_migrate_and_then_to_start(tmp_path):
    environment = clean_environment(
        OUTPOST_DATA_DIR=str(tmp_path), SITE_URL=f"http://127.0.0.1:{free_port()}"
    )
    assert "outpost migrate" in doctor(environment)[1]["Database"]
    assert not (tmp_path / "outpost.sqlite3").exists()
    subprocess.run([OUTPOST, "migrate"], env=environment, check=True, capture_output=True)
    assert re.fullmatch(r"FAULT .*\n +Start `outpost serve`.*", doctor(environment)[1]["Worker"])


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_smtps_speaks_tls_from_the_start_and_a_wrong_password_is_named(site, tmp_path):
    def authenticator(server, session, envelope, mechanism, data):
        is_right = data.password == b"fern#moss"
        return AuthResult(
            success=is_right, handled=False, message=None if is_right else "535 hunter2 is wrong"
        )

    cert, key = certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(cert, key)
    with MailServer(ssl_context=tls, authenticator=authenticator, auth_require_tls=False) as smtp:

        def finding(password, **variables):
            url = f"smtps://club:{password}@localhost:{smtp.port}"
            return doctor(site.environment | {"EMAIL_URL": url, **variables})[1]["Mail"]

        assert finding("fern%23moss", SSL_CERT_FILE=str(cert)).startswith("ok")
        assert "Correct the user and password" in finding("hunter2", SSL_CERT_FILE=str(cert))
        assert "set SSL_CERT_FILE" in finding("fern%23moss")
