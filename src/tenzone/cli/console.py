"""Standard output is for pasting or parsing. All that is only for the operator goes to stderr."""

import json
import sys

from tenzone.telling.harmless import harmless

STOPPED = 1
UNUSABLE = 2
INTERRUPTED = 130


class Exit(Exception):
    """The command has said why it can't go on."""

    def __init__(self, status: int) -> None:
        super().__init__()
        self.status = status


def warn(text: str) -> None:
    sys.stdout.flush()
    print(harmless(text), file=sys.stderr)


def print_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    # JSON escapes only the lower control codes, and a terminal obeys the upper ones too.
    print(text.translate({code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}))
