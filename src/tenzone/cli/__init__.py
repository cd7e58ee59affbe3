"""The command line: a thin front end with no rules of its own."""

import gc


def main() -> None:
    gc.disable()  # Loading makes many objects and no garbage.
    try:
        # Loading takes long enough for a Ctrl+C to land in it.
        from tenzone.cli import app
    except KeyboardInterrupt:
        from tenzone.cli.console import INTERRUPTED

        raise SystemExit(INTERRUPTED) from None
    gc.enable()
    app.main()
