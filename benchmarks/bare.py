"""The table's peer: a FastAPI handler that commits one row through the bare driver, as durably."""

import socket
import sqlite3
import sys
import threading
from contextlib import nullcontext
from typing import Any

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

ADDRESS = sys.argv[1]
POSTGRESQL = "://" in ADDRESS
app, local = FastAPI(), threading.local()
writer = nullcontext() if POSTGRESQL else threading.Lock()


class Post(BaseModel):
    text: str


def connect() -> Any:
    if POSTGRESQL:
        import psycopg

        return psycopg.connect(ADDRESS)
    connection = sqlite3.connect(ADDRESS)
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
    return connection


def commit(statement: str, *values: str) -> None:
    with writer:
        if not hasattr(local, "connection"):
            local.connection = connect()
        local.connection.execute(statement, values)
        local.connection.commit()


@app.post("/api/v1/posts")
def post(body: Post) -> dict[str, bool]:
    commit(f"INSERT INTO bare VALUES ({'%s' if POSTGRESQL else '?'})", body.text)
    return {"accepted": True}


if __name__ == "__main__":
    commit("CREATE TABLE bare (text TEXT)")
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(app, access_log=False, log_level="warning", server_header=False)
    uvicorn.Server(config).run([listener])
