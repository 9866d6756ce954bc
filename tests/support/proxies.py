"""Real programs on loopback: Caddy in front of a hall, PgBouncer in front of PostgreSQL, and nginx."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.support.server import free_port, wait_for

CADDYFILE = """
{{
    admin off
    auto_https off
}}
http://:{port} {{
    bind 127.0.0.1
    respond /metrics 404
    reverse_proxy {upstreams} {{
        lb_policy round_robin
        lb_try_duration 5s
        fail_duration 30s
    }}
}}
"""

NGINX_CONF = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    access_log off;
    server {{
        listen 127.0.0.1:{port};
        root {site};
    }}
}}
"""

PGBOUNCER_INI = """
[databases]
* = host=127.0.0.1 port={upstream}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
pool_mode = session
default_pool_size = 50
auth_type = trust
auth_file = users.txt
"""


@contextmanager
def caddy(folder, servers):
    """Gives its port."""
    port, upstreams = free_port(), " ".join(f"127.0.0.1:{server.port}" for server in servers)
    (folder / "Caddyfile").write_text(CADDYFILE.format(port=port, upstreams=upstreams))
    homes = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
    with _running(["caddy", "run", "--config", "Caddyfile"], folder, port, env=os.environ | homes):
        yield port


@contextmanager
def nginx(folder, site):
    """Serves a folder with only the file types that nginx comes with. Gives its address."""
    port = free_port()
    (folder / "nginx.conf").write_text(NGINX_CONF.format(folder=folder, port=port, site=site))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with _running([program, "-e", "stderr", "-c", folder / "nginx.conf"], folder, port):
        yield f"http://127.0.0.1:{port}/"


@contextmanager
def pgbouncer(postgres):
    """Gives the URL of a new database, by way of the pooler."""
    port, folder = free_port(), postgres.folder
    (folder / "pgbouncer.ini").write_text(PGBOUNCER_INI.format(port=port, upstream=postgres.port))
    (folder / "users.txt").write_text('"cardhall" ""\n')
    program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
    with _running([program, "pgbouncer.ini"], folder, port, user=postgres.user):
        yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")


@contextmanager
def _running(command, folder, port, **options):
    def is_listening():
        assert process.poll() is None, log_path.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    log_path = folder / f"{port}.log"
    with log_path.open("w") as log, subprocess.Popen(command, cwd=folder, stderr=log, **options) as process:
        try:
            wait_for(is_listening)
            yield
        finally:
            process.kill()
