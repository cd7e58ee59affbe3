"""A fight that is played in a Discord channel. Nothing here talks to Discord.

`Asker.run` gives a `ChannelAccess`, and each other module has functions of that. What only one
person may read is returned as an `Answer`. What everyone may read goes to the channel's outbox.
"""
