"""`tenzone serve`."""

import gc
import ipaddress
import socket
import sys
from contextlib import suppress

from tenzone.cli import db_options
from tenzone.cli.commands import Option, command
from tenzone.cli.console import warn
from tenzone.cli.db_options import DEFAULT_PORT
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, say
from tenzone.wording.os_errors import cause_of

_OPEN_FILES = 10_240


@command(
    say("tenzone serve [OPTIONS]"),
    say("Start the web table, where fights are played in a browser."),
    Option(
        "--host",
        "ADDRESS",
        say("The address to listen on. Without it, only this computer can connect."),
        default="127.0.0.1",
    ),
    Option(
        "--port",
        "N",
        say("The port to listen on: 8000, unless you give another. 0 takes a free one."),
        default=DEFAULT_PORT,
    ),
    db_options.DATABASE,
    db_options.PUBLIC_URL,
    Option(
        "--create-key",
        "TEXT",
        say("Only those who know this key can create fights."),
        envvar="TENZONE_CREATE_KEY",
    ),
    Option(
        "--proxy",
        "ADDRESS",
        say("The address of a proxy whose X-Forwarded headers are trusted."),
        default="localhost",
    ),
    Option(
        "--requests-per-minute",
        "N",
        say("For each link and address: 300, unless you give another. 0 is no limit."),
        default=300,
    ),
    Option(
        "--fights-per-hour",
        "N",
        say("For each address: 60, unless you give another. 0 is no limit."),
        default=60,
    ),
    Option(
        "--notice-hosts",
        "HOSTS",
        say(
            "The only hosts that notices are sent to, with commas between them, or none. "
            "Without it: ntfy.sh and Discord's."
        ),
        envvar="TENZONE_NOTICE_HOSTS",
    ),
)
def serve(
    tell: Translator,
    host: str,
    port: int,
    db: str | None,
    public_url: str | None,
    create_key: str | None,
    proxy: str,
    requests_per_minute: int,
    fights_per_hour: int,
    notice_hosts: str | None,
) -> None:
    import uvicorn

    from tenzone.table.notices.addresses import USUAL_HOSTS, AllowedHosts
    from tenzone.web.app import create_app
    from tenzone.web.site import Hosting

    public = db_options.public_address(public_url)
    proxies = _trusted(proxy)
    allowed = AllowedHosts.read(USUAL_HOSTS if notice_hosts is None else notice_hosts)
    if min(requests_per_minute, fights_per_hour) < 0:
        raise Mistake(say("A limit can't be negative."))
    with _listening(host, port) as listener, db_options.opened(db, create=True) as fights:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        hosting = Hosting(
            public,
            create_key,
            address.is_loopback,
            requests_per_minute,
            fights_per_hour,
            solves_ahead=True,
            notice_hosts=allowed,
        )
        config = uvicorn.Config(
            create_app(fights, hosting),
            # An access log would hold every link.
            access_log=False,
            log_level="warning",
            server_header=False,
            forwarded_allow_ips=proxies,
            timeout_graceful_shutdown=5,
            ws="none",
        )
        name = f"[{bound}]" if ":" in bound else bound
        url = public or f"http://{'localhost' if address.is_unspecified else name}:{port}"
        print(tell(say("The table is open at {url} (Ctrl+C stops it).", url=url)), flush=True)
        warn(tell(say("Fights are kept in {place}", place=fights.database.name)))
        _allow_many_connections()
        # A request hands over to a busy thread dozens of times, and waits this long each time.
        sys.setswitchinterval(0.001)
        gc.freeze()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _trusted(proxy: str) -> list[str]:
    """For uvicorn, which takes what it can't read for a name, and never looks a name up."""
    if proxy.strip() == "*":
        return ["*"]
    networks: list[str] = []
    for typed in filter(None, map(str.strip, proxy.split(","))):
        try:
            named = ["127.0.0.1", "::1"] if typed.lower() == "localhost" else [typed]
            found = [ipaddress.ip_network(address) for address in named]
        except ValueError:
            found = []
        if not found or any(n.num_addresses == 1 and n[0].is_unspecified for n in found):
            unusable = say(
                "--proxy can't use “{value}”. Give the address that the proxy connects from, "
                "with no port: localhost, an IP address such as 10.0.0.5, or a network such "
                "as 10.0.0.0/24. Put commas between several.",
                value=typed[:100],
            )
            raise Mistake(unusable)
        networks += map(str, found)
    return networks


def _allow_many_connections() -> None:
    """Each counts as an open file, and one fight's audience could use up the usual 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
        if 0 <= now < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2_048)
    except (OSError, OverflowError, TypeError) as error:
        failed = say(
            "Can't listen on {host}, port {port}: {cause}. Try another --port or --host.",
            host=host,
            port=port,
            cause=cause_of(error),
        )
        raise Mistake(failed) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
