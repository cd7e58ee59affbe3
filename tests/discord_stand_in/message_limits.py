"""Discord's limits on messages, components, modals and suggestions."""

from .errors import Violation, require, require_length, require_unique
from .messages import BUTTON, LABEL, ROW, STRING_SELECT, TEXT_DISPLAY, TEXT_INPUT, embed_texts

UPLOAD_LIMIT = 10 << 20
SELECTS = (STRING_SELECT, 5, 6, 7, 8)
LINK_STYLE = 5
COMPONENTS_V2 = 1 << 15


def check_message(body, files):
    require(not (body.get("flags") or 0) & COMPONENTS_V2, "flags", "the stand-in has no layouts")
    require_length(body.get("content"), "content", 0, 2000)
    require_length(str(body.get("nonce", "")), "nonce", 0, 25)
    _check_embeds(body.get("embeds") or [])
    _check_rows(body.get("components") or [])
    _check_mentions(body.get("allowed_mentions") or {})
    require_length(files, "attachments", 0, 10)
    if any(len(data) > UPLOAD_LIMIT for _, data in files.values()):
        raise Violation(40005)


def _check_mentions(allowed):
    for kind in ("users", "roles"):
        field = f"allowed_mentions.{kind}"
        require_length(allowed.get(kind), field, 0, 100)
        parsed = kind in (allowed.get("parse") or [])
        require(not (parsed and allowed.get(kind)), field, "can't be both parsed and listed")


def _check_embeds(embeds):
    require_length(embeds, "embeds", 0, 10)
    for index, embed in enumerate(embeds):
        at = f"embeds.{index}"
        has_picture = embed.get("image") or embed.get("thumbnail")
        require(embed_texts(embed) or has_picture, f"{at}.description", "is required")
        require_length(embed.get("title"), f"{at}.title", 0, 256)
        require_length(embed.get("description"), f"{at}.description", 0, 4096)
        require_length((embed.get("author") or {}).get("name"), f"{at}.author.name", 0, 256)
        require_length((embed.get("footer") or {}).get("text"), f"{at}.footer.text", 0, 2048)
        require_length(embed.get("fields"), f"{at}.fields", 0, 25)
        for number, field in enumerate(embed.get("fields") or []):
            require_length(field.get("name"), f"{at}.fields.{number}.name", 0, 256)
            require_length(field.get("value"), f"{at}.fields.{number}.value", 0, 1024)
    size = sum(len(text) for embed in embeds for text in embed_texts(embed))
    require(size <= 6000, "embeds", f"must hold at most 6000 characters, not {size}")


def _check_rows(rows):
    require_length(rows, "components", 0, 5)
    for index, row in enumerate(rows):
        at = f"components.{index}"
        require(row["type"] == ROW, f"{at}.type", "must be a row")
        controls = row["components"]
        has_select = any(control["type"] in SELECTS for control in controls)
        require_length(controls, f"{at}.components", 1, 1 if has_select else 5)
        for number, control in enumerate(controls):
            _check_control(control, f"{at}.components.{number}", (BUTTON, *SELECTS))
    ids = [control.get("custom_id") for row in rows for control in row["components"]]
    require_unique([each for each in ids if each], "components.custom_id")


def _check_control(control, at, kinds):
    kind = control["type"]
    require(kind in kinds, f"{at}.type", f"must be one of {kinds}")
    if kind == BUTTON and control.get("style") == LINK_STYLE:
        require_length(control.get("url"), f"{at}.url", 1, 512)
        require(not control.get("custom_id"), f"{at}.custom_id", "is not for links")
    else:
        require_length(control.get("custom_id"), f"{at}.custom_id", 1, 100)
        require(not control.get("url"), f"{at}.url", "is only for links")
    if kind == BUTTON:
        require_length(control.get("label"), f"{at}.label", 0 if control.get("emoji") else 1, 80)
    elif kind == TEXT_INPUT:
        _check_text_input(control, at)
    else:
        _check_select(control, at)


def _check_select(select, at):
    require_length(select.get("placeholder"), f"{at}.placeholder", 0, 150)
    most = 25
    if select["type"] == STRING_SELECT:
        options = select.get("options")
        require_length(options, f"{at}.options", 1, 25)
        for index, option in enumerate(options):
            for key, least in (("label", 1), ("value", 1), ("description", 0)):
                require_length(option.get(key), f"{at}.options.{index}.{key}", least, 100)
        require_unique([option["value"] for option in options], f"{at}.options.value")
        most = len(options)
    low, high = select.get("min_values", 1), select.get("max_values", 1)
    require(max(low, 1) <= high <= most, f"{at}.max_values", f"must be {max(low, 1)} to {most}")


def _check_text_input(field, at):
    low, high = field.get("min_length") or 0, field.get("max_length", 4000)
    require(0 <= low <= high <= 4000 and high, f"{at}.max_length", "must be 1 to 4000")
    require_length(field.get("placeholder"), f"{at}.placeholder", 0, 100)
    require_length(field.get("value"), f"{at}.value", 0, high)


def check_modal(modal):
    require_length(modal.get("custom_id"), "custom_id", 1, 100)
    require_length(modal.get("title"), "title", 1, 45)
    require_length(modal.get("components"), "components", 1, 5)
    ids = []
    for index, part in enumerate(modal["components"]):
        at = f"components.{index}"
        if part["type"] == TEXT_DISPLAY:
            require_length(part.get("content"), f"{at}.content", 1, 4000)
            continue
        if part["type"] == LABEL:
            control, label, kinds = part["component"], part.get("label"), (TEXT_INPUT, *SELECTS)
            require_length(part.get("description"), f"{at}.description", 0, 100)
        else:
            require_length(part.get("components"), f"{at}.components", 1, 1)
            control = part["components"][0]
            label, kinds = control.get("label"), (TEXT_INPUT,)
        require_length(label, f"{at}.label", 1, 45)
        _check_control(control, at, kinds)
        ids.append(control["custom_id"])
    require_unique(ids, "components.custom_id")


def check_choices(choices, option_type, at="choices"):
    """An option's fixed choices, or the answer to an autocomplete."""
    require_length(choices, at, 0, 25)
    kinds = {3: str, 4: int, 10: (int, float)}.get(option_type, ())
    for index, choice in enumerate(choices):
        for name in [choice.get("name"), *(choice.get("name_localizations") or {}).values()]:
            require_length(name, f"{at}.{index}.name", 1, 100)
        value = choice.get("value")
        require(isinstance(value, kinds), f"{at}.{index}.value", "must have the option's type")
        require_length(str(value), f"{at}.{index}.value", 0, 100)
