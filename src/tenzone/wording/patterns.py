"""Regular expressions that are compiled when they are first used.

The readers have some 200, and compiling them all would be a seventh of the time that a short fight
takes. Most are for forms of text that a given thread doesn't have.
"""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        """Called once for each method, which is then the compiled pattern's own."""
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. Use its methods: the functions of `re` don't take it."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))
