"""Discord's error answers."""

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50008: (400, "Cannot send messages in a non-text channel"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON."),
    160002: (403, "Cannot reply without permission to read message history"),
    160005: (403, "Thread is locked"),
}


class Refused(Exception):
    """An error that a correct bot can meet, since permissions change and messages vanish."""

    def __init__(self, code, field=None, reason=None):
        self.status, message = ERRORS[code]
        self.body = {"message": message, "code": code}
        if field:
            errors = {"_errors": [{"code": "INVALID", "message": reason}]}
            for key in reversed(field.split(".")):
                errors = {key: errors}
            self.body["errors"] = errors
        super().__init__(f"{code} {message}" + (f": {field} {reason}" if field else ""))


class Violation(Refused):
    """An error that is the bot's own fault."""


def require(holds, field, reason):
    if not holds:
        raise Violation(50035, field, reason)


def require_length(value, field, least, most):
    """For text and lists alike. A missing value has length 0."""
    size = len(value or "")
    require(least <= size <= most, field, f"must be {least} to {most} long, not {size}")


def require_unique(values, field):
    repeated = sorted({str(value) for value in values if values.count(value) > 1})
    require(not repeated, field, f"must be unique: {', '.join(repeated)}")
