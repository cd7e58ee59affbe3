"""The JSON API, for chat sites and bots."""

from tenzone.web.api.description import describe_security
from tenzone.web.api.routes import router

__all__ = ["describe_security", "router"]
