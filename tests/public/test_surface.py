"""What a release offered stays. See docs/compatibility.md before you edit a snapshot by hand."""

import json

import pytest
import surface

import tenzone


@pytest.mark.parametrize("part", surface.PARTS)
def test_nothing_promised_is_removed_or_changed(part):
    promised, offered = surface.promised(part), set(surface.PARTS[part]())
    assert sorted(promised - offered) == []
    assert sorted(offered - promised) == [], "if this is to be kept for ever, run `make surface`"


def test_the_published_description_is_the_servers():
    assert json.loads((surface.ROOT / "docs/openapi.json").read_text()) == surface.description()


@pytest.mark.parametrize(
    "changed",
    [
        lambda self, name, text: None,
        lambda self, text, author: None,
        lambda self, author, text, when: None,
    ],
    ids=["renamed", "reordered", "needing more"],
)
def test_a_changed_signature_is_caught(monkeypatch, changed):
    changed.__annotations__ = tenzone.Fight.post.__annotations__
    monkeypatch.setattr(tenzone.Fight, "post", changed)
    assert surface.promised("python") - set(surface.python())


def test_a_request_that_needs_more_is_caught(monkeypatch):
    described = surface.description()
    described["components"]["schemas"]["NewPost"]["required"].append("author")
    monkeypatch.setattr(surface, "description", lambda: described)
    assert surface.promised("routes") - set(surface.routes())
