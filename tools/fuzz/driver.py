"""Runs a harness under atheris: `python tools/fuzz/tags.py -max_total_time=180`.

A harness has `check(data)`, which raises if an invariant breaks, and `seeds()`. The arguments
are libFuzzer's. An input that fails is saved in the current folder, and naming that file as an
argument runs it alone.
"""

import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def fuzz(check: Callable[[bytes], None], seeds: Iterable[bytes]) -> None:
    """Doesn't return: libFuzzer ends the process."""
    import atheris

    corpus = Path(tempfile.mkdtemp(prefix="tenzone-corpus-"))
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
        # Tenzone imports on first use, and only what is loaded can be instrumented.
        check(seed)
    _instrument(atheris.instrument_func)
    replays = any(not argument.startswith("-") for argument in sys.argv[1:])
    atheris.Setup([*sys.argv, *([] if replays else [str(corpus)])], atheris.instrument_func(check))
    atheris.Fuzz()


def _instrument(instrument: Callable[[object], object]) -> None:
    """Only Tenzone's own functions, since coverage of its libraries would mislead the search."""
    import gc
    from types import FunctionType

    for found in gc.get_objects():
        if type(found) is FunctionType and (found.__module__ or "").startswith("tenzone."):
            instrument(found)
