"""Keeping fights: their entries as a hash chain, in a database or in an exported file."""
