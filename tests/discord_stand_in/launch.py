"""Runs `tenzone` against the stand-in: `python launch.py bot --db X`, in its `environment()`."""

import importlib
import ipaddress
import os
import sys
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState


def redirect(environment, patch=setattr):
    """Points discord.py at the stand-in, and cuts the waits in its login."""
    # Webhooks and interactions use the same Route.
    patch(discord.http.Route, "BASE", environment["STAND_IN_API"])
    patch(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(environment["STAND_IN_GATEWAY"]))
    initialise = ConnectionState.__init__

    def initialise_impatiently(self, **options):
        initialise(self, **options | {"guild_ready_timeout": 0.1})

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    patch(ConnectionState, "__init__", initialise_impatiently)
    patch(discord.Client, "before_identify_hook", identify_at_once)


def redirect_pluralkit(environment):
    name = "tenzone.bot.pluralkit"
    try:
        importlib.import_module(name).API = environment["STAND_IN_PLURALKIT"]
    except ModuleNotFoundError as missing:
        if not name.startswith(missing.name):
            raise


def only_loopback(event, arguments):
    """An audit hook that stops Python's sockets from looking up or reaching any other host."""
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not _is_loopback(host.decode() if isinstance(host, bytes) else host):
        raise PermissionError(f"a test may reach only loopback, not {host}")


def _is_loopback(host):
    try:
        return host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def main():
    # This folder's modules must not shadow anything that the bot imports.
    sys.path[:] = [each for each in sys.path if Path(each) != Path(__file__).resolve().parent]
    sys.addaudithook(only_loopback)
    redirect(os.environ)
    redirect_pluralkit(os.environ)
    importlib.import_module("tenzone.cli").main()


if __name__ == "__main__":
    main()
