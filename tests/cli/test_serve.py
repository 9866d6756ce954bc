import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import httpx
import psutil
import pytest

from cardhall.store import backups
from cardhall.store.database import Database, sqlite_url
from tests.support.processes import has_ended
from tests.support.server import Client, free_port, wait_for

CARDHALL = [sys.executable, "-m", "cardhall"]


@contextmanager
def running(*arguments, **environment):
    """The command and the address that it printed."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*CARDHALL, *arguments], env=os.environ | environment, text=True, **pipes
    ) as process:
        try:
            url = process.stdout.readline().split()[4]
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
                yield process, http
        finally:
            process.kill()


def refusal(*arguments):
    done = subprocess.run([*CARDHALL, *map(str, arguments)], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (2, "", False)
    return done.stderr


def test_the_bare_command_opens_the_browser_and_closes_quietly(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > "$0.draft" && mv "$0.draft" "$0.opened"\n')
    browser.chmod(0o755)
    with running("--port", "0", "--data", tmp_path / "새 폴더", BROWSER=str(browser)) as (process, http):
        assert (http.base_url.host, http.get("/healthz").status_code) == ("127.0.0.1", 200)
        wait_for(browser.with_suffix(".opened").exists)
        assert browser.with_suffix(".opened").read_text().strip() == str(http.base_url)
        assert "already running" in refusal("serve", "--port", 0, "--data", tmp_path / "새 폴더")
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (0, "")


def test_behind_a_proxy(tmp_path):
    options = ["--public-url", "https://Cards.example/", "--log-json", "--limit", "unfinished_tables=1"]
    with running("serve", "--port", "0", "--data", tmp_path, *options) as (process, http):
        assert process.stdout.readline() == "Share this address: https://cards.example\n"
        http.headers.update(
            {"host": "cards.example", "x-forwarded-proto": "https", "x-forwarded-for": "1.2.3.4"}
        )
        guest = http.post("/api/guests")
        assert "Secure" in guest.headers["set-cookie"]
        assert http.get("/metrics").status_code == 403

        http.headers["authorization"] = f"Bearer {guest.json()['token']}"
        body = {"game": "spades", "seats": ["me", "open", "open", "open"]}
        table = http.post("/api/tables", json=body).json()["id"]
        assert http.get(f"/api/tables/{table}").json()["share_url"] == f"https://cards.example/t/{table}"
        assert http.post("/api/tables", json=body).status_code == 429
        process.terminate()
        log = process.stderr.read()
        assert process.wait(60) == 0
    requests = [(line["route"], line["status"]) for line in map(json.loads, log.splitlines())]
    assert requests[-2:] == [("/api/tables/{table_id}", 200), ("/api/tables", 429)]
    assert table not in log


def test_workers_share_a_port_are_replaced_and_end_with_their_supervisor(postgres):
    def worker_that_answers():
        metrics = http.get("/metrics", headers={"connection": "close"}).text
        return int(re.search(r'cardhall_sockets{worker="(\d+)"}', metrics)[1])

    def workers():
        return [child for child in supervisor.children() if "spawn_main" in " ".join(child.cmdline())]

    options = ["--port", "0", "--workers", "2", "--database", postgres.new_database()]
    with running("serve", *options) as (process, http):
        supervisor = psutil.Process(process.pid)
        guest = http.post("/api/guests", headers={"connection": "close"}).json()
        first, second = workers()
        second.suspend()
        assert worker_that_answers() == first.pid
        second.resume()
        first.kill()
        assert f"Worker {first.pid} ended with status -9" in process.stderr.readline()
        second.suspend()
        assert worker_that_answers() not in (first.pid, second.pid)
        assert http.get("/api/me").json()["id"] == guest["player"]["id"]
        second.resume()
        left = workers()
    wait_for(lambda: all(map(has_ended, left)))


def test_a_tables_sockets_gather_on_one_worker_and_on_another_once_it_has_died(postgres):
    def holders():
        ports = {link.connection.local_address[1] for link in links}
        connections = ((child, each) for child in supervisor.children() for each in child.net_connections())
        return {child for child, each in connections if each.raddr and each.raddr.port in ports}

    options = ["--port", "0", "--workers", "2", "--database", postgres.new_database()]
    with running("serve", *options) as (process, http):
        supervisor, hall = psutil.Process(process.pid), SimpleNamespace(http=http, port=http.base_url.port)
        http.headers["connection"] = "close"
        ann, killed = Client(hall, Client(hall).post("/api/guests")), []
        table = ann.table(["me", "open", "open", "open"])
        for _ in range(2):
            with ExitStack() as stack:
                links = [stack.enter_context(ann.socket(table)) for _ in range(12)]
                assert {link.until()["id"] for link in links} == {table}
                (holder,) = holders()
                killed.append(holder)
                holder.kill()
                wait_for(lambda: has_ended(killed[-1]))
        assert len(set(killed)) == 2


@pytest.mark.parametrize("encoding", ["cp949", "cp1252"])
def test_redirected_output_is_written_whatever_the_code_page(tmp_path, encoding):
    command = [*CARDHALL, "admin", "restore", tmp_path / "backup", "--data", tmp_path / "똠 é ♠ หมู"]
    with closing(Database.open(url := sqlite_url(tmp_path / "hall.db"))):
        backups.back_up(url, tmp_path / "backup")
    written = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert "똠 é ♠ หมู" in written.decode()


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use" in refusal("serve", "--port", port, "--data", tmp_path)


def test_an_unwritable_data_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert f"data folder {tmp_path}/file/hall" in refusal("serve", "--data", tmp_path / "file" / "hall")


def test_an_unreachable_database_is_named_without_its_password():
    message = refusal(
        "serve", "--port", 0, "--database", f"postgresql://me:secret@127.0.0.1:{free_port()}/hall"
    )
    assert "Cannot open the database" in message and "secret" not in message


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["serve", "--database", "mysql://x"], "database URL"),
        (["serve", "--limit", "speed=9"], "speed=9"),
        (["serve", "--trust-proxy", "proxy.example"], '"proxy.example" as a proxy'),
        (["serve", "--workers", "2"], "need PostgreSQL"),
        (["--data", "here", "serve"], "--data after"),
    ],
)
def test_a_bad_option_is_named(arguments, named):
    assert named in refusal(*arguments)
