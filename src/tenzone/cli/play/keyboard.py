"""Keys, one at a time: without Enter on a terminal, and as they come from a pipe."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from types import FrameType

Keyboard = Callable[[], str]
"""Waits for a key, and gives it in lower case. Raises EOFError once there can be no more."""

_ESCAPE = "\x1b"
_END_OF_INPUT = ("", "\x04", "\x1a")
_SEQUENCE_GAP = 0.05


@contextmanager
def keyboard() -> Iterator[Keyboard]:
    """The terminal is put back as it was, however the block ends."""
    if sys.stdin is None:
        yield lambda: _key("")
    elif not sys.stdin.isatty():
        yield lambda: _key(sys.stdin.buffer.read(1).decode("latin-1"))
    else:
        with _terminal() as read:
            yield lambda: _key(read())


def is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def line() -> str:
    """Within `keyboard`, a line that is shown as it is typed. Raises EOFError."""
    with _echoing() if is_terminal() else nullcontext():
        if not (typed := sys.stdin.buffer.readline()):
            raise EOFError
    return typed.decode(sys.stdin.encoding, "replace")


def _key(character: str) -> str:
    if character in _END_OF_INPUT:
        raise EOFError
    return character.lower()


if sys.platform == "win32":
    import msvcrt

    _echoing = nullcontext

    @contextmanager
    def _terminal() -> Iterator[Callable[[], str]]:
        yield _read

    def _read() -> str:
        character = msvcrt.getwch()
        if character == "\x03":
            raise KeyboardInterrupt
        # An arrow or a function key is one of these, and then a letter that nobody typed.
        if character in "\x00\xe0":
            msvcrt.getwch()
            return _ESCAPE
        return character

else:
    import select
    import termios
    import tty
    from contextlib import suppress

    @contextmanager
    def _terminal() -> Iterator[Callable[[], str]]:
        terminal = sys.stdin.fileno()
        usual = termios.tcgetattr(terminal)

        def restore() -> None:
            # The terminal may be gone.
            with suppress(termios.error):
                termios.tcsetattr(terminal, termios.TCSANOW, usual)

        def pass_on(number: int, frame: FrameType | None) -> None:
            """Let the signal do as it would have. Only Ctrl+Z comes back from that."""
            restore()
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
            signal.signal(number, pass_on)
            tty.setcbreak(terminal, termios.TCSANOW)

        fatal = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP)
        caught = [number for number in fatal if signal.getsignal(number) == signal.SIG_DFL]
        try:
            for number in caught:
                signal.signal(number, pass_on)
            tty.setcbreak(terminal, termios.TCSANOW)
            yield lambda: _read(terminal)
        finally:
            restore()
            for number in caught:
                signal.signal(number, signal.SIG_DFL)

    @contextmanager
    def _echoing() -> Iterator[None]:
        by_key = termios.tcgetattr(sys.stdin)
        by_line = list(by_key)
        by_line[tty.IFLAG] |= termios.ICRNL
        by_line[tty.LFLAG] |= termios.ECHO | termios.ICANON
        termios.tcsetattr(sys.stdin, termios.TCSANOW, by_line)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, by_key)

    def _read(terminal: int) -> str:
        """An arrow key sends a sequence such as `ESC [ A`, whose last letter is not a move."""
        character = _byte(terminal)
        if character == _ESCAPE and _byte_at_once(terminal) in ("[", "O"):
            while " " <= (part := _byte_at_once(terminal)) < "@" or part == "[":
                pass
        return character

    def _byte(terminal: int) -> str:
        try:
            return os.read(terminal, 1).decode("latin-1")
        except OSError:
            return ""

    def _byte_at_once(terminal: int) -> str:
        return _byte(terminal) if select.select([terminal], [], [], _SEQUENCE_GAP)[0] else ""
