"""The command line: a thin front end with no rules of its own."""


def main() -> None:
    try:
        # Loading takes long enough for a Ctrl+C to land in it.
        from tenzone.cli import app
    except KeyboardInterrupt:
        from tenzone.cli.console import INTERRUPTED

        raise SystemExit(INTERRUPTED) from None
    app.main()
