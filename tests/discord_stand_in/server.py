"""The HTTP server's thread, and the steps that every request goes through."""

import asyncio
import json
import math
import threading
import traceback

from aiohttp import web

from . import application_routes, channel_routes, interaction_routes, routing  # noqa: F401
from .errors import Refused, Violation
from .faults import plain_error, too_many_requests


class Server:
    def __init__(self, discord):
        self.discord = discord
        self.loop = self.port = None

    def start(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._listen(), self.loop).result()

    def stop(self):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    async def _listen(self):
        app = web.Application(client_max_size=200 << 20)
        app.router.add_get("/socket", self.discord.gateway.serve)
        app.router.add_route("*", "/{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]

    async def _serve(self, http):
        path = http.path.removeprefix("/api/v10")
        token = http.headers.get("Authorization")
        request = routing.Request(http.method, path, dict(http.query), token)
        try:
            text = await _read_body(http, request.files)
        except ConnectionError:  # the bot was killed in the middle of its request
            return web.Response(status=400)
        headers = {"Via": "1.1 google"}  # discord.py takes a 429 without it for a ban
        with self.discord.lock:
            request.status, body = self._answer(request, text, headers)
            self.discord.requests.append(request)
        if hook := self.discord.on_request:
            await asyncio.to_thread(self._call_hook, hook, request)
        return _response(request.status, body, headers)

    def _call_hook(self, hook, request):
        try:
            hook(request.method, request.path)
        except Exception:
            self.discord.violations.append(f"on_request failed: {traceback.format_exc()}")

    def _answer(self, request, text, headers):
        discord = self.discord
        if discord.down:
            return plain_error(503)
        route, parts = routing.find(request)
        if route is None:
            discord.violations.append(f"{request.method} {request.path}: unknown route")
            return plain_error(404)
        if route.needs_token and request.authorization != f"Bot {discord.token}":
            return plain_error(401)
        bucket = discord.faults.count(route.name, parts.get("channel"))
        headers.update(bucket.headers())
        if bucket.overdrawn:
            return too_many_requests(bucket.wait)
        if failure := discord.faults.due(request.method, request.path):
            if failure.after_doing:
                self._perform(route, request, text, parts)
            return failure.answer()
        return self._perform(route, request, text, parts)

    def _perform(self, route, request, text, parts):
        violations = self.discord.violations
        try:
            request.body = _parse(text)
            result = route.handler(self.discord, request, **parts)
        except Refused as refusal:
            request.error = str(refusal)
            if isinstance(refusal, Violation):
                violations.append(f"{request.method} {request.path}: {refusal}")
            return refusal.status, refusal.body
        except Exception:
            # A malformed body or a bug of ours. Either way the test must see it.
            violations.append(f"{request.method} {request.path}: {traceback.format_exc()}")
            return plain_error(400)
        if isinstance(result, tuple):
            return result
        return (204 if result is None else 200), result


async def _read_body(http, files):
    """The body's JSON text. Uploads go into `files`, as {field: (file name, bytes)}."""
    if http.content_type != "multipart/form-data":
        return await http.read()
    text = b""
    async for part in await http.multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            text = data
        else:
            files[part.name] = (part.filename, data)
    return text


def _parse(text):
    try:
        return json.loads(text) if text else {}
    except ValueError:
        raise Violation(50109) from None


def _response(status, body, headers):
    if status == 429:
        headers["Retry-After"] = str(math.ceil(body["retry_after"]))
        headers["X-RateLimit-Scope"] = "user"
    if body is not None and not isinstance(body, bytes):
        headers["Content-Type"] = "application/json"  # discord.py wants no charset
        body = json.dumps(body).encode()
    return web.Response(status=status, body=body, headers=headers)
