"""The routes about the bot itself and its commands, then those that are not Discord's API."""

from .errors import Refused
from .faults import plain_error
from .routing import route


@route("GET /users/@me")
def current_user(discord, request):
    return discord.bot.payload()


@route("GET /applications/@me")
@route("GET /oauth2/applications/@me")
def current_application(discord, request):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.owner.payload(),
        "verify_key": "0" * 64,
        "flags": discord.application_flags,
        "approximate_guild_count": len(discord.guilds),
    }


@route("GET /gateway", needs_token=False)
def gateway(discord, request):
    return {"url": discord.gateway_url}


@route("GET /gateway/bot")
def bot_gateway(discord, request):
    remaining = 1000 - discord.logins
    limit = {"total": 1000, "remaining": remaining, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": 1, "session_start_limit": limit}


@route("GET /guilds/{guild}/members/{user}")
def get_member(discord, request, guild, user):
    if guild not in discord.guilds:
        raise Refused(10004)
    guild = discord.guilds[guild]
    if user not in guild.members:
        raise Refused(10007)
    return guild.members[user].member_payload(guild)


@route("GET /applications/{application}/commands")
def get_commands(discord, request, application):
    if application != discord.bot.id:
        raise Refused(50001)
    return discord.registry.listed(request.flag("with_localizations"))


@route("PUT /applications/{application}/commands")
def overwrite_commands(discord, request, application):
    if application != discord.bot.id:
        raise Refused(50001)
    discord.registry.overwrite(request.body)
    return discord.registry.listed(localized=True)


@route("GET /attachments/{attachment}/{name}", needs_token=False)
def download(discord, request, attachment, name):
    found = discord.attachments.get(attachment)
    return found.data if found else plain_error(404)


@route("GET /v2/messages/{message}", needs_token=False)
def pluralkit_message(discord, request, message):
    if request.authorization and discord.token in request.authorization:
        discord.violations.append("the bot's token was sent to PluralKit")
    missing = 404, {"message": "Message not found.", "code": 20006}
    return discord.pluralkit_records.get(message, missing)
