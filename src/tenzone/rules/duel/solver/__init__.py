"""A duel's exact chances, and a person's best play, from any position.

From the top down: `answers` reads a position, `lookahead` values one round, and `tables` keeps the
chances at the start of every round, in memory and in `table_files`. `blocks` fills a table,
`settling` each block, by the compiled `sweeps` over the `pairings` of both sides' `chances`.
`outlook` has the odds of the open round alone, by which a hint is explained.
"""

from tenzone.rules.duel.solver.answers import Solution, options, solve

__all__ = ["Solution", "options", "solve"]
