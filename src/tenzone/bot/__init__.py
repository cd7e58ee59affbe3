"""The Discord bot: a thin front end over `table.channels`. It needs the extra `discord`."""
