"""A real PostgreSQL to test on: a throw-away cluster, and an empty schema for each test."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa


def programs():
    """The folder of the server's programs, if they are installed. Debian keeps it off the PATH."""
    found = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


@contextmanager
def cluster(programs, durable=False):
    """Its address. It listens only on a socket in its own folder."""
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="tenzone-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            done = subprocess.run(command, user=user, cwd=folder, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr

        run("initdb", "--username=tenzone", "--auth=trust", "--no-sync", "--no-locale", "-EUTF8")
        options = f"-c listen_addresses= -c unix_socket_directories={folder}"
        options += "" if durable else " -c fsync=off"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "--options", options)
        try:
            yield f"postgresql://tenzone@/postgres?host={folder}"
        finally:
            run("pg_ctl", "stop", "--wait", "--mode", "immediate")


@contextmanager
def schema(address):
    """An address that sees only a new schema, which is dropped afterwards."""
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    url = sa.make_url(address).update_query_dict({"options": f"-csearch_path={name}"})
    with psycopg.connect(address, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {name}")
        try:
            yield url.render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP SCHEMA {name} CASCADE")
