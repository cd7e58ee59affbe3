"""A modal that the bot has shown, and what Discord sends when someone submits it."""

from .messages import LABEL, ROW, TEXT_INPUT


class Modal:
    def __init__(self, data):
        self.data = data
        self.title = data["title"]
        self.custom_id = data["custom_id"]
        self.fields = [field for part in data["components"] if (field := _field(part))]
        self.labels = [field["label"] for field in self.fields]

    def __repr__(self):
        return f"<Modal {self.title!r} {self.labels}>"

    def submission(self, in_order, by_name):
        """Takes values in order, or by label or custom_id. The other fields keep their defaults."""
        assert len(in_order) <= len(self.fields), f"too many values for {self}"
        given = dict(zip((field["custom_id"] for field in self.fields), in_order, strict=False))
        for name, value in by_name.items():
            named = [
                field
                for field in self.fields
                if name == field["custom_id"] or name.casefold() == field["label"].casefold()
            ]
            assert named, f"no field {name!r} in {self}"
            given[named[0]["custom_id"]] = value
        parts = []
        for part in self.data["components"]:
            sent = {"type": part["type"]}
            if field := _field(part):
                answer = _answer(field, given.get(field["custom_id"]))
                sent |= {"component": answer} if part["type"] == LABEL else {"components": [answer]}
            parts.append(sent)
        return {"custom_id": self.custom_id, "components": parts}


def _field(part):
    if part["type"] == LABEL:
        return part["component"] | {"label": part["label"]}
    return part["components"][0] if part["type"] == ROW else None


def _answer(field, value):
    answer = {"type": field["type"], "custom_id": field["custom_id"]}
    required = field.get("required", True)
    if field["type"] == TEXT_INPUT:
        text = (field.get("value") or "") if value is None else value
        low, high = field.get("min_length") or 1, field.get("max_length", 4000)
        if text or required:
            assert low <= len(text) <= high, f"{field['label']} takes {low} to {high} characters"
        return answer | {"value": text}
    if value is None:
        value = [option["value"] for option in field["options"] if option.get("default")]
    picks = [value] if isinstance(value, str) else value
    return answer | {"values": selected(field, picks) if picks or required else []}


def selected(select, picks):
    """The values of a string select's options, each picked by value or by label."""
    values = {option["label"]: option["value"] for option in select["options"]}
    values |= {option["value"]: option["value"] for option in select["options"]}
    assert all(pick in values for pick in picks), f"{picks} are not all among {list(values)}"
    low, high = select.get("min_values", 1), select.get("max_values", 1)
    assert low <= len(picks) <= high, f"the select takes {low} to {high} options"
    return [values[pick] for pick in picks]
