"""The commands for playing a fight."""

import asyncio
from collections.abc import Callable

import discord
from discord.app_commands import Range

from tenzone.bot import buttons
from tenzone.bot.answering import Interaction, answer, asker_of, replying
from tenzone.bot.declaring import Commands, Option, chosen
from tenzone.table.channels import dice as free_dice
from tenzone.table.channels import drafts, panels, solo, suggestions
from tenzone.table.channels.answers import Answer
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import word

COMMANDS = Commands()
Short = Range[str, 1, 300]
Story = Range[str, 1, 3_000]
FIGHTER = word("fighter", "combattente", "combattant")
_DICE = Option(word("dice", "dadi", "dés"), say("Such as 2d6+1, d6! or 4d10>=7."))


async def suggest(
    interaction: Interaction, work: Callable[..., list[str]], *values: object
) -> list[str]:
    return await asyncio.to_thread(asker_of(interaction).run, lambda access: work(access, *values))


def _nth_move(place: int) -> Option:
    async def moves(interaction: Interaction, typed: str) -> list[str]:
        given = dict(iter(interaction.namespace))
        earlier = [chosen(given.get(name)) for name in ("move", "move2")[:place]]
        fighter = chosen(given.get(FIGHTER.name))
        return await suggest(interaction, suggestions.moves, typed, earlier, fighter)

    number = str(place + 1) * bool(place)
    about = say("Another move of the same post.") if place else say("Pick a move, or type one.")
    return Option(word(f"move{number}", f"mossa{number}", f"action{number}"), about, moves)


_WHO = Option(
    FIGHTER,
    say("Whose it is, if you play several."),
    lambda interaction, typed: suggest(interaction, suggestions.voices, typed),
)
_STORY = Option(word("story", "racconto", "récit"), say("The story that goes with it."))


@COMMANDS.add(word("turn", "turno", "tour"), say("See how the fight stands, and what you can do."))
async def turn(interaction: Interaction) -> None:
    await answer(interaction, panels.turn)


@COMMANDS.add(
    word("move", "mossa", "action"),
    say("Play your turn with moves from a list."),
    first=_nth_move(0),
    second=_nth_move(1),
    third=_nth_move(2),
    story=_STORY,
    fighter=_WHO,
)
async def move(
    interaction: Interaction,
    first: Short,
    second: Short = "",
    third: Short = "",
    story: Story = "",
    fighter: Short = "",
) -> None:
    async with replying(interaction, draft=story) as reply:
        typed = [*map(chosen, (first, second, third))]
        await reply.of(drafts.move, typed, story, chosen(fighter), interaction.id)


@COMMANDS.add(
    word("master", "master", "mj"),
    say("Make one of the master's moves."),
    move=Option(
        word("move", "mossa", "action"),
        say("Pick a move, or type one."),
        lambda interaction, typed: suggest(interaction, suggestions.masters_moves, typed),
    ),
    story=_STORY,
)
async def master(interaction: Interaction, move: Short, story: Story = "") -> None:
    async with replying(interaction, draft=story) as reply:
        await reply.of(drafts.move, [chosen(move)], story, None, interaction.id)


@COMMANDS.add(
    word("check", "controlla", "vérifier"), say("Check a post in private, and then post it.")
)
async def check(interaction: Interaction) -> None:
    await buttons.ask_for_post(interaction)


@COMMANDS.add_to_menu(say("Referee this post"))
async def referee(interaction: Interaction, message: discord.Message) -> None:
    async with replying(interaction) as reply:
        await buttons.referee(reply, message)


@COMMANDS.add(
    word("sheet", "scheda", "fiche"),
    say("See your sheet, or look up a technique."),
    name=Option(
        word("name", "nome", "nom"),
        say("A technique, a condition or a fighter."),
        lambda interaction, typed: suggest(interaction, suggestions.rows, typed),
    ),
)
async def sheet(interaction: Interaction, name: Short = "") -> None:
    async with replying(interaction) as reply:
        await reply.of(panels.sheet, chosen(name))


@COMMANDS.add(
    word("export", "esporta", "exporter"), say("Get the fight as a file that anyone can check.")
)
async def export(interaction: Interaction) -> None:
    await answer(interaction, panels.export)


@COMMANDS.add(
    word("roll", "tira", "jet"),
    say("Roll dice for everyone to see."),
    True,
    dice=_DICE,
    fighter=_WHO,
)
async def roll(interaction: Interaction, dice: Short, fighter: Short = "") -> None:
    if interaction.client.following(interaction.channel_id):
        async with replying(interaction) as reply:
            await reply.of(drafts.roll, dice, chosen(fighter), interaction.id)
        return
    tell = asker_of(interaction).tell
    try:
        (text, *_), private = Answer.saying(tell, [free_dice.rolled(dice)]).texts, False
    except Mistake as mistake:
        (text, *_), private = Answer.saying(tell, [mistake.message]).texts, True
    await interaction.response.send_message(text, ephemeral=private)


@COMMANDS.add(
    word("odds", "probabilità", "chances"),
    say("See the exact odds of a roll."),
    True,
    dice=_DICE,
    against=Option(word("against", "contro", "contre"), say("Other dice to beat.")),
)
async def odds(interaction: Interaction, dice: Short, against: Short = "") -> None:
    async with replying(interaction) as reply:
        await reply.show(await asyncio.to_thread(free_dice.odds, dice, against, reply.asker.tell))


async def _enemies(interaction: Interaction, typed: str) -> list[str]:
    return suggestions.fitting(typed, solo.enemies(asker_of(interaction).tell.language))


@COMMANDS.add(
    word("solo", "solo", "solo"),
    say("Duel the computer in private, or go on with your duel."),
    True,
    enemy=Option(
        word("enemy", "nemico", "ennemi"), say("One of five, from weakest to strongest."), _enemies
    ),
    hero=Option(word("hero", "eroe", "héros"), say("Your hero's name.")),
)
async def duel_alone(interaction: Interaction, enemy: Short = "", hero: Short = "") -> None:
    async with replying(interaction) as reply:
        await buttons.duel_alone(reply, enemy, hero)
