import json
import pickle
import random

import msgspec
import pytest
from random_play import ROSTERS, RandomPlay

from tenzone.core import codec
from tenzone.core import events as ev
from tenzone.core.dice_record import Cast
from tenzone.core.log import Entry
from tenzone.core.move import Move
from tenzone.core.state import Fighter, State
from tenzone.core.step import Step
from tenzone.core.value import Value
from tenzone.referee import systems


def entries(rules, seed):
    play = RandomPlay(rules, seed)
    play.fight.post("Master", "<roll 2d6!kh1 + 3>")
    for author, text, _ in play.posts(40, wild=0.3):
        play.fight.post(author, text)
    return [page.entry for page in play.session.log.pages]


@pytest.mark.parametrize("rules", ROSTERS)
def test_every_entry_decodes_to_an_equal_value_with_the_same_bytes(rules):
    for entry in (entry for seed in (0, 1, 5, 6) for entry in entries(rules, seed)):
        data = codec.encode(entry)
        again = codec.decode(data, Entry, systems.load(rules))
        assert (again, codec.encode(again)) == (entry, data)


@pytest.mark.parametrize("rules", ROSTERS)
def test_equal_values_have_the_same_bytes_whatever_their_defaults(rules):
    """A default is left out by identity, which holds only for those that Python makes once."""
    system, hints = systems.load(rules), [Entry, Fighter]
    for hint in hints:
        found = list(getattr(hint, "__args__", ()))
        if isinstance(origin := getattr(hint, "__origin__", hint), type) and issubclass(
            origin, Value
        ):
            for kind in codec.kinds_of(origin, system).values():
                found += codec.fields_of(kind).values()
                for default in kind.__struct_defaults__:
                    if type(default).__name__ != "Factory":
                        assert pickle.loads(pickle.dumps(default)) is default, kind
        hints += [new for new in dict.fromkeys(found) if new not in hints]
    assert len(hints) > 60


def test_a_roll_keeps_the_sheet_values_that_it_named():
    play = RandomPlay("wounds", 0)
    assert play.fight.post("Sae", "<roll d6 + strength>").accepted
    (event,) = play.session.log.pages[-1].entry.events
    assert event.roll.expression.bindings
    assert codec.decode(codec.encode(event), ev.Event, systems.load("wounds")) == event


@pytest.mark.parametrize("rules", ROSTERS)
@pytest.mark.parametrize("base", [ev.Event, Move, Step, State, Fighter])
def test_each_class_has_readable_fields(rules, base):
    kinds = set(codec.kinds_of(base, systems.load(rules)).values())
    assert base not in kinds
    for kind in kinds:
        assert "type" not in codec.fields_of(kind)
        with pytest.raises(codec.Malformed, match="surplus"):
            codec.decode(
                b'{"type":"%b","surplus":1}' % kind.__struct_config__.tag.encode(),
                base,
                systems.load(rules),
            )


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"type":"\xff"}',
        b'{"type":[]}',
        b'{"type":"Event"}',
        b'{"type":"Cast","who":null,"faces":[]}',
        b'{"type":"Taught"}',
        b'{"type":"RoundBegan"}',
        b'{"type":"RoundBegan","number":true}',
        b'{"type":"RoundBegan","number":1.0}',
        b'{"type":"Ended","winner":null,"cause":"bribed"}',
        b'{"type":"RolledFreely","who":null,"roll":{"expression":["d0"],"dice":[],"total":1}}',
        pytest.param(b"[" * 100_000, id="deep"),
    ],
)
def test_junk_is_malformed(data):
    with pytest.raises(codec.Malformed):
        codec.decode(data, ev.Event, systems.load("duel"))


def test_a_pair_has_two_items():
    with pytest.raises(codec.Malformed):
        codec.decode(b'{"type":"Cast","who":null,"faces":[[6,1,1]]}', Cast, systems.load("duel"))


@pytest.mark.parametrize("rules", ROSTERS)
def test_a_damaged_entry_raises_nothing_but_malformed(rules):
    rng, refused = random.Random(1), 0
    stored = [codec.encode(entry) for entry in entries(rules, 1)]
    for _ in range(400):
        tree = node = json.loads(rng.choice(stored))
        while True:
            place = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[place] and isinstance(node[place], dict | list)):
                break
            node = node[place]
        node[place] = rng.choice([None, -1, 1.5, "", "(", [], [[]], {}, {"type": 1}, True])
        try:
            codec.decode(json.dumps(tree).encode(), Entry, systems.load(rules))
        except codec.Malformed:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize("rules", ROSTERS)
def test_an_event_decodes_alike_however_it_is_spaced(rules):
    system = systems.load(rules)
    for event in (event for entry in entries(rules, 0) for event in entry.events):
        stored = codec.encode(event)
        for data in (stored, msgspec.json.format(stored)):
            assert codec.decode(data, ev.Event, system) == event


def test_a_field_that_takes_any_move_refuses_their_base_class():
    data = b'{"type":"ComputerPlayed","who":"Aldo","moves":[{"type":"Move"}]}'
    with pytest.raises(codec.Malformed):
        codec.decode(data, ev.Event, systems.load("duel"))
