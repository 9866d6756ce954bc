"""Nobody else on the machine can read a hall."""

import os

from tests.support.server import Server


def test_a_halls_files_are_private_even_in_an_open_folder_or_from_an_earlier_release(tmp_path):
    def modes():
        return {file.name: file.stat().st_mode & 0o777 for file in server.data.iterdir()}

    server, mask = Server(tmp_path), os.umask(0o022)
    server.data.mkdir(0o755)
    os.umask(mask)
    with server:
        server.account()
        private = dict.fromkeys(["hall.db", "hall.db-wal", "hall.db-shm", "hall.db.lock"], 0o600)
        assert modes() == private
        server.kill()
        for file in server.data.iterdir():
            file.chmod(0o644)
        server.start()
        assert modes() == private
