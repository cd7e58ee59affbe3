"""The commands for starting a fight, seating its players, and closing it."""

import asyncio
from collections.abc import Sequence

import discord
from discord.app_commands import Range

from tenzone.bot import buttons, troubles
from tenzone.bot.answering import Interaction, answer, asker_of, replying
from tenzone.bot.contents import downloaded
from tenzone.bot.declaring import Commands, Option, chosen
from tenzone.bot.play_commands import FIGHTER, Short, suggest
from tenzone.referee import systems
from tenzone.table.channels import communities, seats, starting, suggestions
from tenzone.table.community.members import checked_language
from tenzone.table.uploads import Upload
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import word

COMMANDS = Commands()
LARGEST_ATTACHMENT = 10_000_000
Names = Range[str, 1, 2_000]


async def _rules(interaction: Interaction, typed: str) -> list[str]:
    tell, names = asker_of(interaction).tell, await asyncio.to_thread(systems.names)
    return suggestions.fitting(typed, map(tell, names))


async def _languages(interaction: Interaction, typed: str) -> list[str]:
    return suggestions.fitting(typed, ["English", "italiano", "français"])


async def _fighters(interaction: Interaction, typed: str) -> list[str]:
    def work() -> list[str]:
        access = communities.member_access(asker_of(interaction))
        return communities.Lineup(access).suggestions(typed)

    return await asyncio.to_thread(work)


def _named_file(number: int) -> Option:
    name = word(f"file{number}", f"file{number}", f"fichier{number}")
    return Option(name, say("A rule book or a spreadsheet that goes with the first file."))


async def _downloaded(files: Sequence[discord.Attachment]) -> list[Upload]:
    return [Upload(f.filename, await downloaded(f, LARGEST_ATTACHMENT)) for f in files]


@COMMANDS.add(
    word("start", "inizia", "commencer"),
    say("Start a fight in this channel or thread."),
    rules=Option(
        word("rules", "regole", "règles"),
        say("The system. With no file, its example is played."),
        _rules,
    ),
    file=Option(
        word("file", "file", "fichier"),
        say("A fight file, an export, or a spreadsheet of fighters."),
    ),
    fighters=Option(
        word("fighters", "combattenti", "combattants"),
        say("The community's characters and creatures, with commas between them."),
        _fighters,
    ),
    against=Option(word("against", "contro", "contre"), say("Those on the other side."), _fighters),
    language=Option(
        word("language", "lingua", "langue"), say("Of the rulings, if it is not yours."), _languages
    ),
    file2=_named_file(2),
    file3=_named_file(3),
)
async def start(
    interaction: Interaction,
    rules: Short = "",
    file: discord.Attachment | None = None,
    fighters: Names = "",
    against: Names = "",
    language: Short = "",
    file2: discord.Attachment | None = None,
    file3: discord.Attachment | None = None,
) -> None:
    async with replying(interaction) as reply:
        await troubles.must_be_usable(interaction)
        request = starting.Request(
            interaction.id,
            chosen(rules),
            await _downloaded([*filter(None, (file, file2, file3))]),
            [chosen(team) for team in (fighters, against) if team],
            checked_language(language or reply.asker.tell.language),
        )
        follower = interaction.client.follower(interaction.channel_id or 0)
        async with follower.busy:
            await follower.catch_up_if_allowed()
            follower.has_fight = True
            begun = await asyncio.to_thread(starting.start, reply.asker, request)
        follower.wake()
        await reply.show(begun)


_SEAT = Option(
    FIGHTER,
    say("A fighter, or the master."),
    lambda interaction, typed: suggest(interaction, suggestions.seats, typed),
)


@COMMANDS.add(
    word("seat", "posto", "place"),
    say("Take a seat, or give one to somebody."),
    fighter=_SEAT,
    user=Option(word("player", "giocatore", "joueur"), say("Who gets it, if not you.")),
)
async def seat(interaction: Interaction, fighter: Short, user: discord.User | None = None) -> None:
    async with replying(interaction) as reply:
        if user and user.bot:
            raise Mistake(say("A bot can't take a seat."))
        await reply.of(seats.give, chosen(fighter), str((user or interaction.user).id))


@COMMANDS.add(
    word("leave", "lascia", "quitter"), say("Give up your seat, or free somebody's."), fighter=_SEAT
)
async def leave(interaction: Interaction, fighter: Short = "") -> None:
    async with replying(interaction) as reply:
        await reply.of(seats.leave, chosen(fighter))


@COMMANDS.add(
    word("table", "tavolo", "table"), say("Get your link to this fight at the web table.")
)
async def table(interaction: Interaction) -> None:
    setting = interaction.client.setting
    await answer(interaction, seats.table_links, setting.site, setting.token)


@COMMANDS.add(
    word("community", "comunità", "communauté"),
    say("Show the bot your personal link to your community."),
)
async def community(interaction: Interaction) -> None:
    await buttons.ask_for_link(interaction)


@COMMANDS.add(
    word("close", "chiudi", "fermer"),
    say("Stop refereeing this channel, and get the fight as a file."),
)
async def close(interaction: Interaction) -> None:
    async with replying(interaction) as reply:
        await buttons.close(reply, confirmed=False)
