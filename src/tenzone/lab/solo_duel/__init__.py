"""The solo duel, for every front end: the `ladder` of enemies, their `narration`, and the `jobs`
of its coach."""
