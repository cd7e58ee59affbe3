"""A stand-in for Discord on loopback, which a real discord.py client can log in to.

    with Discord() as discord:
        guild = discord.guild()
        ada, arena = guild.member("Ada"), guild.channel("arena")
        ...  # start launch.py with discord.environment()
        assert "Round 1" in ada.command(arena, "start").text
        assert not discord.violations

The server has its own thread. One lock, `discord.lock`, guards all that both threads touch.
"""

from .stand_in import Discord

__all__ = ["Discord"]
