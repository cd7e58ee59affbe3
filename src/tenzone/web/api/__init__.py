"""The JSON API, for chat sites and bots."""

from tenzone.web.api.routes import describe_security, router

__all__ = ["describe_security", "router"]
