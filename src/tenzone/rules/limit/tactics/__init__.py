"""The sums behind the computer player. They are pure, so the caches never change a choice."""
