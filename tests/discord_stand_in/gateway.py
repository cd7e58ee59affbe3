"""The WebSocket: logging in, resuming, and sending each session the events it asked for."""

import asyncio
import contextlib
import json
import secrets

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS = 0, 1, 2, 6, 8
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
GUILDS, MEMBERS, PRESENCES, MESSAGES, MESSAGE_CONTENT = (1 << bit for bit in (0, 1, 8, 9, 15))


class Connection:
    """One socket. Any thread may send, and the frames leave in that order."""

    def __init__(self, socket):
        self.session = None
        self._socket = socket
        self._loop = asyncio.get_running_loop()
        self._outgoing = asyncio.Queue()

    def send(self, op, data=None):
        self.send_frame(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    def send_frame(self, frame):
        self._loop.call_soon_threadsafe(self._outgoing.put_nowait, frame)

    def close(self, code):
        self.detach()
        self.send_frame(code)

    def detach(self):
        if self.session:
            self.session.connection = None
        self.session = None

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while isinstance(frame := await self._outgoing.get(), str):
                await self._socket.send_str(frame)
            await self._socket.close(code=frame)


class Session:
    """One login. It keeps its events, so that a client that resumes can be sent them again."""

    def __init__(self, intents):
        self.id = secrets.token_hex(16)
        self.intents = intents
        self.connection = None
        self.frames = []

    def attach(self, connection):
        if self.connection:
            self.connection.close(4000)
        self.connection, connection.session = connection, self

    def dispatch(self, event, data):
        frame = json.dumps({"op": DISPATCH, "t": event, "s": len(self.frames) + 1, "d": data})
        self.frames.append(frame)
        if self.connection:
            self.connection.send_frame(frame)


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.logins = 0
        self._connections = set()
        self._sessions = {}

    @property
    def connected(self):
        with self.discord.lock:
            return any(connection.session for connection in self._connections)

    def announce(self, event, data, intent=GUILDS):
        """Sends an event to the sessions that have the intent; to all, if the intent is 0."""
        for session in self._sessions.values():
            if session.intents & intent == intent:
                session.dispatch(event, data)

    def announce_message(self, event, message, **extra):
        if message.private or not message.channel.bot_can("view_channel"):
            return
        for session in self._sessions.values():
            if session.intents & MESSAGES:
                data = message.event_payload(readable=bool(session.intents & MESSAGE_CONTENT))
                session.dispatch(event, data | extra)

    def drop(self, resumable):
        with self.discord.lock:
            for connection in self._connections:
                connection.close(4000)
            if not resumable:
                self._sessions.clear()

    async def serve(self, http):
        if self.discord.down:
            return web.Response(status=503)
        socket = web.WebSocketResponse(timeout=0.5)
        await socket.prepare(http)
        connection = Connection(socket)
        writer = asyncio.create_task(connection.write())
        with self.discord.lock:
            self._connections.add(connection)
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    with self.discord.lock:
                        self._receive(connection, frame.json())
        finally:
            with self.discord.lock:
                self._connections.discard(connection)
                if connection.session:
                    self._sessions.pop(connection.session.id, None)
                connection.close(1000)
            await writer
        return socket

    def _receive(self, connection, frame):
        op, data = frame["op"], frame.get("d")
        if self.discord.down:
            connection.close(4000)
        elif op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op == IDENTIFY:
            self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)
        elif op == REQUEST_MEMBERS and connection.session:
            guild = self.discord.guilds[int(data["guild_id"])]
            chunk = {
                "guild_id": str(guild.id),
                "members": [user.member_payload(guild) for user in guild.members.values()],
                "chunk_index": 0,
                "chunk_count": 1,
                "nonce": data.get("nonce"),
            }
            connection.session.dispatch("GUILD_MEMBERS_CHUNK", chunk)

    def _identify(self, connection, data):
        discord = self.discord
        self.logins += 1
        forbidden = PRESENCES
        forbidden |= 0 if discord.message_content else MESSAGE_CONTENT
        forbidden |= 0 if discord.server_members else MEMBERS
        if data["token"].removeprefix("Bot ") != discord.token:
            connection.close(4004)
        elif data["intents"] & forbidden:
            connection.close(4014)
        else:
            session = Session(data["intents"])
            self._sessions[session.id] = session
            session.attach(connection)
            self._greet(session)

    def _greet(self, session):
        discord = self.discord
        ready = {
            "v": 10,
            "user": discord.bot.payload(),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in discord.guilds],
            "session_id": session.id,
            "resume_gateway_url": discord.gateway_url,
            "application": {"id": str(discord.bot.id), "flags": discord.application_flags},
        }
        session.dispatch("READY", ready)
        if session.intents & GUILDS:
            for guild in discord.guilds.values():
                session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection, data):
        session = self._sessions.get(data["session_id"])
        if data["token"].removeprefix("Bot ") != self.discord.token:
            connection.close(4004)
        elif session is None:
            connection.send(INVALID_SESSION, False)
        else:
            session.attach(connection)
            for frame in session.frames[data["seq"] or 0 :]:
                connection.send_frame(frame)
            session.dispatch("RESUMED", {})
