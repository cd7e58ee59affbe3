"""What a release offered stays. Read docs/developers/compatibility.md before editing one."""

import json

import pytest
import surface

import tenzone


def published():
    return (surface.ROOT / "docs/openapi.json").read_text()


@pytest.mark.parametrize("part", surface.PARTS)
def test_nothing_promised_is_removed_or_changed(part):
    promised, offered = surface.promised(part), set(surface.PARTS[part]())
    assert sorted(promised - offered) == []
    assert sorted(offered - promised) == [], "if this is to be kept for ever, run `make surface`"


def test_the_published_description_is_the_servers():
    assert json.loads(published()) == surface.description()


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


def test_a_request_that_needs_more_is_caught():
    described = json.loads(published())
    for schema in described["components"]["schemas"].values():
        if schema.get("required") == ["text"]:
            schema["required"].append("author")
    lost = set(surface.api(json.loads(published()))) - set(surface.api(described))
    assert "POST /api/v1/posts requestBody application/json needs ['text']" in lost


def test_a_key_that_leaves_a_shared_schema_is_caught():
    lost = surface.promised("routes") - set(
        surface.api(json.loads(published().replace('"winner"', '"victor"')))
    )
    assert 'GET /api/v1/fight 200 application/json .status required = "winner"' in lost


def test_a_schema_may_be_renamed():
    renamed = published().replace('"Status"', '"Standing"').replace('/Status"', '/Standing"')
    assert renamed != published()
    assert set(surface.api(json.loads(renamed))) == set(surface.api(json.loads(published())))
