"""The reckoning behind the computer's play."""
