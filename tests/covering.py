"""Fewer cases than a whole cross product."""


def every_pair(firsts, seconds, thirds):
    """Triples in which any two values meet. `thirds` must be the shortest of the three."""
    assert len(thirds) <= min(len(firsts), len(seconds))
    return [
        (first, second, thirds[(row + column) % len(thirds)])
        for row, first in enumerate(firsts)
        for column, second in enumerate(seconds)
    ]
